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
        if (study_.variants.size() > 1) {
          data["comparison"][word_class][measure][std::to_string(month)] =
              by_coefficient({month, word_class, {measure}},
                             [&](const Question& asked) { return comparison.findings(asked); });
        }
      }
    }
    data["shared"] = shared_.all();
    return data;
  }

 private:
  std::size_t keep(json value) { return shared_.add(std::move(value)); }

  /// Most sentences differ only in their numbers. So each is the place of its pattern, which has #
  /// for each of those, and then the numbers. sentenceOf() in page.js puts it together again.
  std::size_t keep_sentence(const Finding& finding) {
    const std::string& text = finding.text;
    std::string pattern;
    std::string numbers;
    for (std::size_t at = 0; at < text.size();) {
      std::size_t end = at;
      while (end < text.size() &&
             (is_digit(text[end]) || (end > at && text[end] == '.' && is_digit(text[end + 1]))))
        ++end;
      if (end == at && text[at] == '#') ++end;
      const std::string number = text.substr(at, end - at);
      if (number.empty()) {
        pattern += text[end++];
      } else {
        pattern += '#';
        numbers += ' ' + number;
      }
      at = end;
    }
    return keep(std::to_string(keep({finding.part, finding.is_detail, pattern})) + numbers);
  }

  /// The sentences for r, and those for rho.
  json by_coefficient(Question asked,
                      const std::function<std::vector<Finding>(const Question&)>& say) {
    json both = json::array();
    for (const bool by_ranks : {false, true}) {
      asked.by_ranks = by_ranks;
      json sentences = json::array();
      for (const Finding& finding : say(asked)) {
        if (!finding.text.empty()) sentences.push_back(keep_sentence(finding));
      }
      both.push_back(keep(std::move(sentences)));
    }
    return both;
  }

  void add_sentences(const VariantResults& result, json& said) {
    const std::vector<std::string> measures = summary_of(result).predictors();
    const auto add = [&](const Question& about, const std::string& measure) {
      said["findings"][about.word_class][measure].push_back(
          by_coefficient(about, [&](const Question& asked) { return findings_of(result, asked); }));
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
