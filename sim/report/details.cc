#include "sim/report/details.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "sim/analysis/input_mix.h"
#include "sim/report/headline.h"

namespace lexigrow {
namespace {

constexpr std::size_t kMostItemRows = 1000;

std::string describe_speech(const Settings& settings, const Results& results) {
  const Record& last = results.records.checkpoints.back().seen;
  const bool lemmas = settings.corpus.tokens == ReadOptions::Tokens::kLemmas;
  return fmt::format(
      "We used lexigrow {} to replay {} tokens ({} types, {}) of {} heard at ages from {} to under "
      "{} months, in {} order. ",
      lexigrow_version(), with_commas(static_cast<double>(last.tokens)),
      with_commas(static_cast<double>(last.types)),
      lemmas ? "as lemmas where the corpus gives them" : "as spoken",
      results.synthetic ? "speech (this run used synthetic data)"
                        : "child-directed speech (CHILDES; MacWhinney, 2000)",
      settings.selection.ages.front(), last.month,
      plain_value(settings.values().at("replay.order")));
}

std::string describe_learners(const Settings& settings) {
  const Values values = settings.values();
  const LearnerConfig& learner = settings.learner;
  std::string text = fmt::format(
      "Following Alhama, Rowland and Kidd (2023), a word entered the vocabulary once heard {} "
      "times, and its contexts "
      "were the words within a {}window of {} in the same utterance. ",
      learner.min_count, learner.dynamic_window ? "dynamic " : "", values.at("learner.window"));
  for (const auto& model : settings.models()) text += model->methods(learner) + " ";
  return text +
         fmt::format(
             "A word's neighbourhood density was the number of other words {} with a cosine above "
             "{}. ",
             settings.within == Settings::Within::kNorms ? "of the norms" : "in the vocabulary",
             settings.network.thresholds.front());
}

}  // namespace

TextTable exclusions_table(const std::vector<Exclusion>& excluded) {
  struct Totals {
    std::size_t whole = 0;
    std::uint64_t utterances = 0;
  };
  std::map<std::string, Totals> by_reason;
  for (const Exclusion& entry : excluded) {
    by_reason[entry.reason].whole += entry.utterances == 0 ? 1 : 0;
    by_reason[entry.reason].utterances += entry.utterances;
  }
  TextTable table{"Left out", {"reason", "whole transcripts", "single utterances"}};
  for (const auto& [cause, totals] : by_reason) {
    table.rows.push_back({cause, count_cell(totals.whole), count_cell(totals.utterances)});
  }
  return table;
}

std::string share_left_out(const RunSummary& summary) {
  if (summary.selected.empty()) return {};
  return describe_share_left_out(
      summary.excluded,
      std::accumulate(summary.selected.begin(), summary.selected.end(), std::uint64_t{0}));
}

TextTable input_table(const RunRecords& records) {
  TextTable table{"Input by checkpoint",
                  {"month", "tokens so far", "admitted", "new tokens", "children", "corpora",
                   "largest corpus", "its share"}};
  for (const Checkpoint& checkpoint : records.checkpoints) {
    const Record& seen = checkpoint.seen;
    const InputMix mix = describe_mix(seen.sources);
    table.rows.push_back({count_cell(seen.month),
                          count_cell(seen.tokens),
                          count_cell(seen.admitted),
                          count_cell(mix.tokens),
                          count_cell(mix.children),
                          count_cell(mix.corpora),
                          mix.largest_corpus,
                          {mix.largest_share, 2}});
  }
  return table;
}

TextTable networks_table(const std::vector<NetworkSummary>& networks, int month) {
  TextTable table{fmt::format("Networks at month {}", month),
                  {"model", "threshold", "nodes", "edges", "mean degree", "components",
                   "clustering", "path length", "estimate"}};
  for (const NetworkSummary& network : networks) {
    if (network.rule != "threshold") continue;
    const GraphShape& shape = network.shape;
    table.rows.push_back({network.model,
                          {network.threshold, 2},
                          {network.nodes, 0},
                          {network.edges, 0},
                          {2 * network.edges / network.nodes, 1},
                          {shape.components, 0},
                          {shape.clustering, 2},
                          {shape.path_length, 2},
                          shape.estimate()});
  }
  return table;
}

TextTable items_table(const WordList& list) {
  TextTable table{"", {"item", "class", "status", "word", "decision", "note"}};
  std::size_t unmatched = 0;
  std::size_t censored = 0;
  std::size_t doubtful = 0;
  std::size_t unscored = 0;
  for (const Match& match : list.matches) {
    const Item& item = match.item;
    unmatched += match.frequency == 0 ? 1 : 0;
    doubtful += match.decision == decision::kDoubtful ? 1 : 0;
    unscored += match.frequency > 0 && !match.is_scored() ? 1 : 0;
    censored +=
        item.status == item_status::kAlwaysAbove || item.status == item_status::kNeverReached ? 1
                                                                                              : 0;
    if ((match.decision != decision::kMatched || item.status != item_status::kOk) &&
        table.rows.size() < kMostItemRows) {
      table.rows.push_back(
          {item.name, item.lexical_class, item.status, match.word, match.decision, match.note});
    }
  }
  table.title = fmt::format(
      "Of {} items, {} are unmatched, {} other senses or inflected forms, {} censored and {} "
      "doubtfully matched",
      list.matches.size(), unmatched, unscored, censored, doubtful);
  return table;
}

TextTable contrasts_table(const Study& study, const Results& results) {
  TextTable table{"Difference in r from " + study.variants.front().variant.name +
                      ", at the last month that both have",
                  {"variant", "month", "word class", "measure", "n", "difference", "low", "high",
                   "sd over seeds", "in rho", "in partial r"}};
  const SummaryView first(results, 0);
  const std::vector<std::string> classes = first.main_classes();
  std::map<std::size_t, int> last_month;
  for (const ContrastRow& row : results.contrasts) last_month[row.variant] = row.topic.month;
  std::set<std::tuple<std::size_t, std::string, std::string>> shown;
  for (const ContrastRow& row : results.contrasts) {
    const Topic& topic = row.topic;
    if (topic.month != last_month[row.variant] || std::isnan(topic.threshold) ||
        !is_listed(classes, topic.word_class) ||
        !shown.emplace(row.variant, topic.word_class, topic.measure).second) {
      continue;
    }
    table.rows.push_back(
        {study.variants[row.variant].variant.name,
         count_cell(topic.month),
         topic.word_class,
         first.has_speech(topic) && SummaryView(results, row.variant).has_speech(topic)
             ? topic.measure
             : topic.measure + " (too little speech)",
         count_cell(row.n),
         {row.r.difference.estimate, 3},
         {row.r.difference.low, 3},
         {row.r.difference.high, 3},
         {row.r.seed_sd, 3},
         {row.rho.difference.estimate, 3},
         {row.partial.difference.estimate, 3}});
  }
  return table;
}

TextTable settings_table(const Study& study) {
  TextTable table{"Settings", {"setting", "value", "note"}};
  const Values values = study.variants.front().variant.settings.values();
  for (const SettingInfo& info : describe_settings()) {
    std::string value = values.at(info.key);
    if (info.stage == kResources && info.key != "seeds") continue;
    const char* note = is_listed(study.varied, info.key) ? "varies"
                       : value == info.default_value     ? ""
                                                         : "changed";
    // The page is made to be passed on, so it names files without the folders that they are in.
    for (auto root = value.find("\"/"); root != std::string::npos;
         root = value.find("\"/", root + 1)) {
      const std::size_t end = value.find('"', root + 1);
      value.erase(root + 1, value.rfind('/', end - 2) - root);
    }
    table.rows.push_back({info.key, value, note});
  }
  return table;
}

std::string methods_paragraph(const Study& study, const Results& results) {
  const Settings& settings = study.variants.front().variant.settings;
  std::string text = describe_speech(settings, results) + describe_learners(settings);
  if (results.list->has_norms()) {
    text += study.variants.front().materials->norms.source + " ";
    text +=
        "We correlated each measure with age of acquisition within word classes, by Pearson's and "
        "Spearman's coefficients with intervals by Fisher's z, both plainly and given log "
        "frequency. ";
    if (!results.prediction.words.empty()) {
      text +=
          "Ages were predicted by ridge regression, with a kernel for the words' vectors, and "
          "scored on 10 held-out folds of words in each of 10 splits. ";
    }
  }
  return text +
         fmt::format("Seeds: {}. Any other setting that was changed is listed under Settings.",
                     fmt::join(settings.seeds, ", "));
}

}  // namespace lexigrow
