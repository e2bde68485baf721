#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "replay/error.h"
#include "sim/analysis/study.h"
#include "sim/analysis/tables.h"
#include "sim/norms/misfit.h"
#include "sim/output/log.h"

namespace lexigrow {
namespace {

template <class T>
std::vector<T> flatten(std::vector<std::vector<T>>& parts) {
  std::vector<T> all;
  for (auto& part : parts) std::move(part.begin(), part.end(), std::back_inserter(all));
  return all;
}

/// The correlations with age of acquisition that one word carries.
class FragileCorrelations {
 public:
  void note(const std::string& variant, const CorrelationRow& row, bool is_last_month) {
    if (row.carried_by.empty() || row.topic.against != kAoa) return;
    ++count_;
    const Topic& topic = row.topic;
    const Rank rank{is_last_month, topic.word_class == "nouns" || topic.word_class == "verbs",
                    !std::isnan(topic.threshold), topic.month,
                    std::abs(row.value.r - row.value.r_without)};
    auto& [best, text] = by_word_[row.carried_by];
    if (!text.empty() && rank <= best) return;
    best = rank;
    text = fmt::format(
        "one word carries a correlation: for {} at month {}{}, r of {}{} with AoA is {:.2f}, "
        "but {:.2f} without '{}'",
        topic.word_class, topic.month, variant.empty() ? "" : " in " + variant, topic.measure,
        std::isnan(topic.threshold) ? "" : fmt::format(" (θ {})", topic.threshold), row.value.r,
        row.value.r_without, row.carried_by);
  }

  /// The few that matter most: at the end of a run, and for the classes that the paper studies.
  [[nodiscard]] std::vector<std::string> warnings() const {
    std::set<std::pair<Rank, std::string>, std::greater<>> ranked;
    for (const auto& entry : by_word_) ranked.insert(entry.second);
    std::vector<std::string> texts;
    for (const auto& [rank, text] : ranked) {
      const bool is_headline = std::get<0>(rank) && std::get<1>(rank) && std::get<2>(rank);
      if (texts.empty() || (texts.size() < 3 && is_headline)) texts.push_back(text);
    }
    if (count_ > texts.size()) {
      texts.back() += fmt::format("; influential_word in correlations.csv marks {} more",
                                  count_ - texts.size());
    }
    return texts;
  }

 private:
  using Rank = std::tuple<bool, bool, bool, int, double>;
  std::size_t count_ = 0;
  std::map<std::string, std::pair<Rank, std::string>> by_word_;
};

/// What must be known of all runs before the first row is written.
struct Overview {
  bool synthetic = false;
  /// By word_list_key: each tracked word's highest final frequency in any run.
  std::map<std::string, Frequencies> frequencies;
};

Overview survey(const Study& study) {
  Overview overview;
  for (const Arm& arm : study.arms) {
    const Observer observer(arm.variant.settings, *arm.yardstick);
    Frequencies& frequencies = overview.frequencies[arm.word_list_key];
    for (const auto& [seed, files] : arm.runs) {
      const int month = read_summary(files.summary()).months.back();
      const auto last = observer.recall(files, month);
      if (!last)
        throw DataError(files.snapshot(month).string() + " is missing; run again with --resume");
      overview.synthetic = overview.synthetic || last->synthetic || arm.yardstick->norms.synthetic;
      for (std::size_t i = 0; i < last->words.size(); ++i) {
        std::uint64_t& highest = frequencies[last->words[i]];
        highest = std::max(highest, static_cast<std::uint64_t>(last->measures[0].values[i]));
      }
    }
  }
  return overview;
}

class Analyst {
 public:
  Analyst(const Study& study, const std::filesystem::path& folder, int threads)
      : study_(study),
        overview_(survey(study)),
        tables_(folder, study.varied, overview_.synthetic),
        pool_(threads) {}

  Results run() {
    results_.synthetic = overview_.synthetic;
    for (std::size_t variant = 0; variant < study_.arms.size(); ++variant) {
      log::progress(static_cast<double>(variant) / static_cast<double>(study_.arms.size()),
                    "tables");
      analyse_arm(variant);
    }
    tables_.commit();
    log::end_progress();
    if (lost_ > 0) {
      results_.warnings.push_back(fmt::format(
          "{} checkpoints are left out: these settings need their snapshots, which only "
          "checkpoints.keep=all keeps",
          lost_));
    }
    for (std::string& warning : fragile_.warnings())
      results_.warnings.push_back(std::move(warning));
    return std::move(results_);
  }

 private:
  const WordList& word_list(const Arm& arm) {
    std::shared_ptr<const WordList>& list = lists_[arm.word_list_key];
    if (list) return *list;
    list = std::make_shared<WordList>(
        make_word_list(*arm.yardstick, overview_.frequencies[arm.word_list_key]));
    tables_.add_matches(list->matches);
    if (!results_.list) results_.list = list;
    const Dictionary& dictionary = arm.yardstick->rules.dictionary;
    const bool as_lemmas = arm.variant.settings.corpus.tokens == ReadOptions::Tokens::kLemmas;
    for (std::string& warning : describe_misfit(list->matches, dictionary, as_lemmas)) {
      if (!is_listed(results_.warnings, warning)) results_.warnings.push_back(std::move(warning));
    }
    return *list;
  }

  void analyse_arm(std::size_t variant) {
    const Arm& arm = study_.arms[variant];
    tables_.begin_variant(arm.variant.name, arm.variant.settings);
    const WordList& list = word_list(arm);
    const Observer observer(arm.variant.settings, *arm.yardstick);
    Contestant contestant{&list};
    std::vector<std::vector<CorrelationRow>> by_seed;
    for (const auto& [seed, files] : arm.runs) {
      Trial trial = load_trial(files, seed, arm.variant.settings, observer, list, pool_);
      lost_ += trial.lost;
      const bool is_first = variant == 0 && by_seed.empty();
      by_seed.push_back(analyse_trial(arm, trial, list, is_first));
      if (study_.arms.size() > 1 && list.has_norms()) contestant.add(trial);
      if (is_first) results_.trial = std::move(trial);
    }
    const std::vector<SummaryRow> summary = summarise(variant, by_seed);
    tables_.add_summary(summary);
    keep(summary, variant, results_.summary);
    if (variant == 0) {
      baseline_ = std::move(contestant);
      return;
    }
    const std::vector<ContrastRow> contrasts = contrast(variant, contestant, baseline_);
    tables_.add_contrasts(study_.arms.front().variant.name, contrasts);
    keep(contrasts, variant, results_.contrasts);
  }

  template <class Row>
  void keep(const std::vector<Row>& rows, std::size_t variant, std::vector<Row>& kept) const {
    const bool over_time = variant == 0 || study_.arms.size() <= kMostVariantsOverTime;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(kept), [&](const Row& row) {
      return over_time || row.topic.month == rows.back().topic.month;
    });
  }

  std::vector<CorrelationRow> analyse_trial(const Arm& arm, const Trial& trial,
                                            const WordList& list, bool is_first) {
    const Settings::Analysis& wanted = arm.variant.settings.analysis;
    const Checkpoint* cohort = wanted.cohort && list.has_norms()
                                   ? choose_cohort(trial, list, wanted.cohort_month)
                                   : nullptr;
    const std::size_t months = trial.checkpoints.size();
    std::vector<std::vector<CorrelationRow>> correlations(months);
    std::vector<std::vector<CorrelationRow>> cohort_rows(months);
    std::vector<std::vector<PredictionRow>> predictions(months);
    // Writing the measures is one more task, and the longest, so it goes first.
    pool_.for_each(months + 1, [&](std::size_t task) {
      if (task == 0) return tables_.begin_trial(trial, list);
      const Checkpoint& checkpoint = trial.checkpoints[task - 1];
      correlations[task - 1] = correlations_at(checkpoint, list);
      if (cohort != nullptr && checkpoint.month() >= cohort->month()) {
        cohort_rows[task - 1] = correlations_at(checkpoint, list, cohort);
      }
      if (wanted.prediction && list.has_norms()) {
        predictions[task - 1] = predict_at(checkpoint, list, arm.yardstick->covariates);
      }
    });
    std::vector<CorrelationRow> rows = flatten(correlations);
    std::vector<PredictionRow> prediction = flatten(predictions);
    std::vector<GrowthRow> growth;
    if (wanted.growth) growth = predict_growth(trial, list, pool_);
    tables_.add_correlations(rows);
    tables_.add_cohort(flatten(cohort_rows));
    tables_.add_prediction(prediction);
    tables_.add_growth(growth);
    const std::vector<Exclusion>& excluded = trial.summary.excluded;
    if (std::find(exclusions_.begin(), exclusions_.end(), excluded) == exclusions_.end()) {
      tables_.add_exclusions(exclusions_.emplace_back(excluded));
    }
    for (const CorrelationRow& row : rows) {
      fragile_.note(study_.arms.size() > 1 ? arm.variant.name : "", row,
                    row.topic.month == rows.back().topic.month);
    }
    if (is_first) {
      results_.prediction = std::move(prediction);
      results_.growth = std::move(growth);
    }
    return rows;
  }

  const Study& study_;
  Overview overview_;
  Tables tables_;
  Pool pool_;
  Results results_;
  std::map<std::string, std::shared_ptr<const WordList>> lists_;
  std::vector<std::vector<Exclusion>> exclusions_;  // those written, each once
  Contestant baseline_;
  FragileCorrelations fragile_;
  std::size_t lost_ = 0;
};

}  // namespace

Results analyse(const Study& study, const std::filesystem::path& folder, int threads) {
  return Analyst(study, folder, threads).run();
}

}  // namespace lexigrow
