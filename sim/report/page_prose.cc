#include <algorithm>
#include <set>

#include "sim/report/comparison.h"
#include "sim/report/details.h"
#include "sim/report/methods.h"
#include "sim/report/page_data.h"

namespace lexigrow {
namespace {

using nlohmann::json;

json describe(const TextTable& table) {
  json rows = json::array();
  for (const auto& row : table.rows) {
    json& cells = rows.emplace_back();
    for (const Cell& cell : row) cells.push_back(cell.text);
  }
  return {{"title", table.title}, {"header", table.header}, {"rows", std::move(rows)}};
}

/// Sentences and tables are places in the shared values.
class ProseWriter {
 public:
  ProseWriter(const Study& study, const Results& results) : study_(study), results_(results) {}

  json write() {
    json data = {{"methods", methods_text(study_, results_)}, {"warnings", results_.warnings}};
    std::set<int> months;
    std::set<std::pair<std::string, std::string>> topics;
    for (std::size_t variant = 0; variant < study_.variants.size(); ++variant) {
      const VariantResults& result = results_.variants[variant];
      json& said = data["variants"].emplace_back();
      add_sentences(result, said);
      add_tables(study_.variants[variant], result, said);
      months.insert(result.months.begin(), result.months.end());
      for (const std::string& word_class : summary_of(result).classes()) {
        for (const std::string& measure : summary_of(result).predictors())
          topics.emplace(word_class, measure);
      }
    }
    const Comparison comparison(study_, results_);
    for (const auto& [word_class, measure] : topics) {
      for (const int month : months) {
        if (const SentencesByPart said = comparison.sentences(month, word_class, measure);
            !said.empty())
          data["comparison"][word_class][measure][std::to_string(month)] = keep_parts(said);
      }
    }
    data["shared"] = shared_.all();
    return data;
  }

 private:
  std::size_t keep(json value) { return shared_.add(std::move(value)); }

  std::size_t keep_parts(const SentencesByPart& said) {
    json parts = json::object();
    for (const auto& [part, sentences] : said) {
      for (const std::string& sentence : sentences) parts[part].push_back(keep(sentence));
    }
    return keep(std::move(parts));
  }

  void add_sentences(const VariantResults& result, json& said) {
    const std::vector<std::string> measures = summary_of(result).predictors();
    const auto add = [&](const Question& asked, const std::string& measure) {
      said["findings"][asked.word_class][measure].push_back(keep_parts(findings_of(result, asked)));
    };
    for (const std::string& word_class : summary_of(result).classes()) {
      for (const int month : result.months) {
        for (const std::string& measure : measures) add({month, word_class, {measure}}, measure);
        if (measures.empty()) add({month, word_class}, kLogDiversity);
      }
    }
    said["misfits"] = json::array();
    for (const Misfit& misfit : result.misfits)
      said["misfits"].push_back({{"text", keep(misfit.text)}, {"wordClass", misfit.word_class}});
  }

  void add_tables(const VariantRuns& runs, const VariantResults& result, json& said) {
    said["settings"] = keep(describe(settings_table(runs.variant.settings, study_.varied)));
    if (result.explored.empty()) return;
    said["leftOut"] = keep(share_left_out(result.run));
    said["excluded"] = keep(describe(exclusions_table(result.run.excluded)));
    said["items"] = keep(describe(items_table(result, runs.variant.settings.learner.min_count)));
    for (const Checkpoint& checkpoint : result.explored) {
      said["networks"][std::to_string(checkpoint.month())] =
          keep(describe(networks_table(checkpoint.networks, checkpoint.month())));
    }
  }

  const Study& study_;
  const Results& results_;
  SharedValues shared_;
};

}  // namespace

json page_prose(const Study& study, const Results& results) {
  return ProseWriter(study, results).write();
}

}  // namespace lexigrow
