#include "sim/study/analyse.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/log.h"
#include "base/text_table.h"
#include "io/output_file.h"
#include "sim/study/checkpoint_loader.h"
#include "sim/study/run_tables.h"
#include "sim/tables/table_files.h"

namespace lexigrow {
namespace {

/// Equal for variants that hear the same speech, and so are scored on one list of words.
std::string word_list_key(const VariantRuns& one) {
  return one.materials_key() + one.variant.settings.key(kReplaying);
}

/// Equal for runs that have the same results, except for the models that learn.
std::string common_key(const VariantRuns& one, int seed) {
  return word_list_key(one) + one.variant.settings.counts_key(seed, kResultStages);
}

/// How many seeds' results are found from one run.
std::size_t repeats_of(const VariantRuns& one) {
  return one.variant.settings.uses_seed() ? 1 : one.runs.size();
}

/// What must be known of all runs before the first row is written.
struct Overview {
  bool synthetic = false;
  /// By word_list_key(): each tracked word's highest final frequency under any seed.
  std::map<std::string, Frequencies> frequencies;
  std::map<std::string, std::size_t> runs_left;  ///< to be analysed, by common_key()
};

Overview survey(const Study& study) {
  Overview overview;
  for (const VariantRuns& one : study.variants) {
    const Recorder recorder(one.variant.settings, *one.materials);
    Frequencies& frequencies = overview.frequencies[word_list_key(one)];
    for (std::size_t run = 0; run < one.runs.size(); run += repeats_of(one))
      ++overview.runs_left[common_key(one, one.runs[run].first)];
    for (const auto& [seed, files] : one.runs) {
      const int month = read_summary(files.summary()).months.back();
      const auto last = recorder.recall(files, month);
      if (!last)
        throw DataError(files.snapshot(month).string() + " is missing; run again with --resume");
      overview.synthetic = overview.synthetic || last->synthetic || one.materials->norms.synthetic;
      for (std::size_t i = 0; i < last->words.size(); ++i) {
        std::uint64_t& highest = frequencies[last->words[i]];
        highest = std::max(highest, static_cast<std::uint64_t>(last->find(kFrequency)->values[i]));
      }
    }
  }
  return overview;
}

/// The month by which a baseline had heard about as much as a variant that has heard clearly less.
std::optional<int> month_of_equal_speech(const std::vector<InputRow>& baseline,
                                         const InputRow& heard) {
  const auto tokens = [](const InputRow& one) { return static_cast<double>(one.tokens); };
  const auto gap = [&](const InputRow& one) { return std::abs(tokens(one) - tokens(heard)); };
  const InputRow& match = *std::min_element(baseline.begin(), baseline.end(),
                                            [&](auto& a, auto& b) { return gap(a) < gap(b); });
  const bool is_like = gap(match) <= 0.2 * tokens(heard) && match.month < heard.month;
  return is_like && tokens(heard) <= 0.8 * tokens(baseline.back()) ? std::optional(match.month)
                                                                   : std::nullopt;
}

/// Once the variant's seeds have been seen. Shuffling the tokens changes no word's frequency, so it
/// does not count as other speech.
void relate_to_baseline(const VariantRuns& runs, const VariantRuns& baseline,
                        const VariantResults& of_baseline, VariantResults& variant) {
  const Settings& own = runs.variant.settings;
  const Settings& first = baseline.variant.settings;
  const auto heard = [](const Settings& settings) {
    Values values = settings.effective(kSpeechStages | kReplaying);
    values.erase("replay.shuffle_tokens");
    return values;
  };
  const auto& items = runs.materials->norms.items;
  const auto& first_items = baseline.materials->norms.items;
  variant.hears_other_speech = heard(own) != heard(first) &&
                               own.corpus.tokens == first.corpus.tokens &&
                               std::equal(items.begin(), items.end(), first_items.begin(),
                                          first_items.end(), [](const Item& a, const Item& b) {
                                            return a.name == b.name && a.status == b.status &&
                                                   !std::islessgreater(a.aoa, b.aoa);
                                          });
  variant.hears_other_children =
      (own.replay.child != first.replay.child ||
       own.key(kSpeechStages) != first.key(kSpeechStages)) &&
      (variant.children != of_baseline.children || variant.corpora != of_baseline.corpora);
}

/// Takes what the report shows of the lowest seed.
void keep_for_report(Moment& moment, bool is_explored, VariantResults& kept) {
  Record& record = moment.record;
  if (moment.is_last) kept.items = account_for_items(*kept.list, moment.now());
  if (!is_explored) return;
  kept.months.push_back(record.month);
  if (!kept.shows_words) return;
  kept.explored.push_back({moment.now(), {}, std::move(moment.groupings)});
  for (TrackedNetwork& around : record.tracked_networks)
    kept.explored.back().nearest.push_back(
        {around.model, around.neighbours, std::move(around.nearest)});
}

class StudyAnalyser {
 public:
  StudyAnalyser(const Study& study, const std::filesystem::path& folder, const std::string& package,
                int threads)
      : study_(study),
        overview_(survey(study)),
        files_(folder, all_tables(), further_columns(study), overview_.synthetic),
        pool_(threads) {
    write_file(folder / package, describe_package(files_.written(), overview_.synthetic));
  }

  Results run() {
    results_.synthetic = overview_.synthetic;
    results_.catalogue = std::make_shared<Catalogue>(study_.catalogue());
    for (std::size_t variant = 0; variant < study_.variants.size(); ++variant)
      analyse_variant(variant);
    pool_runs(results_.pooled);
    for (const Pooled& runs : results_.pooled) files_.add_all(kPooledTable, runs);
    files_.commit();
    log::end_progress();
    if (lost_ > 0) {
      results_.warnings.push_back(fmt::format(
          "{} checkpoints are left out: these settings need their snapshots, which only "
          "checkpoints.keep=all keeps",
          lost_));
    }
    return std::move(results_);
  }

 private:
  std::shared_ptr<const WordList> word_list(const VariantRuns& one) {
    std::shared_ptr<const WordList>& list = lists_[word_list_key(one)];
    if (list) return list;
    list = std::make_shared<WordList>(
        make_word_list(*one.materials, overview_.frequencies[word_list_key(one)]));
    if (matched_.insert(one.materials_key()).second) files_.add_all(kMatchTable, list->matches);
    return list;
  }

  VariantResults& begin_variant(const VariantRuns& runs) {
    const Settings& settings = runs.variant.settings;
    const Values values = settings.values();
    files_.variant = runs.variant.name;
    VariantRow row;
    for (const std::string& key : study_.varied) row.values.push_back(plain_value(values.at(key)));
    files_.add(kVariantTable, row);
    const bool resamples = settings.replay.resample != Settings::Replay::Resample::kNone;
    const auto list = word_list(runs);
    const std::size_t count = study_.variants.size();
    results_.variants.push_back(
        {{{list, results_.catalogue, settings.main_threshold(),
           resamples ? plain_value(values.at("replay.resample")) : "",
           count > 1 && study_.pooled.empty() && list->has_norms(), count <= kMostExplored,
           results_.variants.size() < kMostExplored, settings.analyses}},
         describe_misfit(list->matches, runs.materials->rules.dictionary,
                         settings.corpus.tokens == ReadOptions::Tokens::kLemmas)});
    VariantResults& kept = results_.variants.back();
    for (const auto& run : runs.runs) kept.seeds.push_back(run.first);
    kept.repeats = repeats_of(runs);
    kept.of_norms = &of_norms_[runs.materials];
    if (results_.variants.size() > 1 && study_.pooled.empty())
      kept.baseline = &results_.variants.front();
    for (const auto& analysis : kept.analyses) {
      analysis->attach_to(kept);
      analysis->begin_variant(pool_);
    }
    return kept;
  }

  void analyse_variant(std::size_t variant) {
    const VariantRuns& runs = study_.variants[variant];
    const Settings& settings = runs.variant.settings;
    VariantResults& kept = begin_variant(runs);
    VariantScores scores{kept.list.get(), !kept.resampled.empty(), kept.repeats};
    for (std::size_t run = 0; run < runs.runs.size(); run += kept.repeats) {
      const double done = static_cast<double>(run) / static_cast<double>(runs.runs.size());
      log::progress(
          (static_cast<double>(variant) + done) / static_cast<double>(study_.variants.size()),
          "tables");
      analyse_seed(runs, run, kept, scores);
    }
    if (kept.baseline != nullptr)
      relate_to_baseline(runs, study_.variants.front(), results_.variants.front(), kept);
    for (const auto& analysis : kept.analyses) analysis->end_variant(files_);
    if (variant == 0 && settings.main_threshold() != settings.network.thresholds.front()) {
      log::warn(fmt::format(
          "the summaries show the threshold {}; to show {}, set network.main_threshold=first",
          settings.main_threshold(), settings.network.thresholds.front()));
    }
    if (const auto study = study_.pooled.find(variant); study != study_.pooled.end())
      add_estimates(results_.pooled, runs.variant.name, study->second, kept);
    if (variant == 0) {
      baseline_ = std::move(scores);
    } else if (kept.is_contrasted && results_.variants.front().is_contrasted) {
      contrast_with_baseline(scores, kept);
    }
    kept.keep_shown(kept.contrasts);
    kept.keep_shown(kept.input);
    for (const InputRow& row : kept.input) kept.checkpoints.push_back(row.month);
  }

  void contrast_with_baseline(const VariantScores& scores, VariantResults& kept) {
    kept.contrasts = contrast(scores, baseline_, pool_);
    for (const ContrastRow& row : kept.contrasts)
      files_.add(contrast_table(), {row, study_.variants.front().variant.name});
    const auto month = month_of_equal_speech(results_.variants.front().input, kept.input.back());
    if (!month || kept.contrasts.empty()) return;
    kept.equal_speech_month = *month;
    kept.at_equal_speech = contrast_months(scores, kept.input.back().month, baseline_, *month);
  }

  /// Null for a run that shares nothing. They are held only until their last run has had them.
  std::shared_ptr<CommonResults> common_results(const VariantRuns& runs, int seed) {
    const std::string key = common_key(runs, seed);
    std::shared_ptr<CommonResults>& common = common_[key];
    if (--overview_.runs_left[key] == 0) return std::move(common);
    if (!common) {
      common = std::make_shared<CommonResults>();
      common->learning_models = runs.variant.settings.learning_models();
    }
    return common;
  }

  void analyse_seed(const VariantRuns& runs, std::size_t run, VariantResults& kept,
                    VariantScores& scores) {
    const WordList& list = *kept.list;
    const auto seeds = std::span(kept.seeds).subspan(run, kept.repeats);
    files_.begin_seeds({seeds.begin(), seeds.end()});
    const std::shared_ptr<CommonResults> common = common_results(runs, seeds.front());
    CheckpointLoader loader(runs, runs.runs[run].second, list);
    const RunSummary& summary = loader.summary();
    const std::vector<int> measured = measured_months(summary.months, list, runs.variant.settings);
    const std::vector<int> explored =
        thin_months(summary.months, kMostExplored / study_.variants.size());
    const auto has = [](const std::vector<int>& months, const Moment& moment) {
      return std::binary_search(months.begin(), months.end(), moment.record.month);
    };
    std::set<std::string> filled;  // the measures that some word has at some month
    for (std::vector<Moment> moments; !(moments = loader.next(pool_)).empty();) {
      for (Moment& moment : moments) moment.common = common.get();
      Pool::Group writing(pool_);  // of the longest table, meanwhile
      writing.submit([&] {
        for (const Moment& moment : moments) {
          const InputRow input{moment.record, describe_mix(moment.record.sources)};
          files_.add(kInputTable, input);
          if (run == 0) kept.input.push_back(input);
          if (has(measured, moment)) {
            write_measures(moment.now(), list, files_);
            write_words(moment.now(), list, files_);
          }
          write_networks(moment.now(), files_);
        }
      });
      // The last month takes longest, so it starts first.
      pool_.for_each(moments.size(), [&](std::size_t from_end) {
        for (const auto& analysis : kept.analyses) analysis->see(*(moments.rbegin() + from_end));
      });
      writing.wait();
      for (Moment& moment : moments) {
        scores.add(moment.record.month, std::move(moment.scores));
        for (const Measure& measure : moment.now().measures) {
          if (!filled.contains(measure.name) && !without_missing(measure.values).empty())
            filled.insert(measure.name);
        }
        for (const Source& source : moment.record.sources) {
          kept.corpora.insert(source.corpus);
          kept.children.insert(source.child);
        }
        if (run == 0) keep_for_report(moment, has(explored, moment), kept);
      }
    }
    lost_ += (summary.months.size() - loader.checkpoints().size()) * kept.repeats;
    for (const auto& analysis : kept.analyses)
      analysis->end_seed(loader.checkpoints(), files_, pool_);
    files_.end_seeds();
    if (std::find(exclusions_.begin(), exclusions_.end(), summary.excluded) == exclusions_.end())
      files_.add_all(kExcludedTable, exclusions_.emplace_back(summary.excluded));
    if (run > 0) return;
    warn_of_empty_measures(filled, *runs.catalogue);
    kept.run = summary;
    if (kept.shows_words) return;
    kept.run.admitted = std::vector<std::string>();
    kept.run.excluded = std::vector<Exclusion>();
  }

  /// A model that gives no word would otherwise show only as n = 0.
  void warn_of_empty_measures(const std::set<std::string>& filled, const Catalogue& catalogue) {
    for (const MeasureSpec& spec : catalogue.specs()) {
      if (!spec.is_model_headline() || !filled.contains(kDiversity) || filled.contains(spec.name))
        continue;
      std::string warning = fmt::format(
          "{} gives no scored word a value of {} at any checkpoint; check that it spells words as "
          "lexigrow replay does, and that its months are the run's",
          spec.model, spec.name);
      if (!is_listed(results_.warnings, warning)) results_.warnings.push_back(std::move(warning));
    }
  }

  /// Those of measures.csv, which for a whole vocabulary would be hundreds of megabytes.
  std::vector<int> measured_months(const std::vector<int>& all, const WordList& list,
                                   const Settings& settings) {
    constexpr std::size_t kMostWordsMonthly = 3000;
    constexpr std::size_t kMonthsOtherwise = 12;
    if (settings.analysis.all_measures || list.words.size() <= kMostWordsMonthly) return all;
    std::vector<int> months = thin_months(all, kMonthsOtherwise);
    if (months.size() < all.size() && !std::exchange(has_thinned_, true)) {
      log::warn(fmt::format(
          "with {} words, measures.csv and words.csv have only the months {}; for all, use "
          "lexigrow "
          "report with --set analysis.all_measures=true",
          with_commas(static_cast<double>(list.words.size())), fmt::join(months, ", ")));
    }
    return months;
  }

  const Study& study_;
  Overview overview_;
  TableFiles files_;
  Pool pool_;
  Results results_;
  std::map<std::string, std::shared_ptr<const WordList>> lists_;
  std::set<std::string> matched_;                   // the materials whose matches have been written
  std::vector<std::vector<Exclusion>> exclusions_;  // those written, each once
  std::map<const Materials*, Memo> of_norms_;
  std::map<std::string, std::shared_ptr<CommonResults>> common_;
  VariantScores baseline_;
  std::size_t lost_ = 0;
  bool has_thinned_ = false;
};

}  // namespace

Results analyse(const Study& study, const std::filesystem::path& folder, const std::string& package,
                int threads) {
  return StudyAnalyser(study, folder, package, threads).run();
}

}  // namespace lexigrow
