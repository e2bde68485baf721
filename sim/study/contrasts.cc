#include "sim/study/contrasts.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

namespace lexigrow {
namespace {

using SeedScores = VariantScores::BySeed;
using Partners = std::vector<std::optional<std::size_t>>;

/// Each word's index in the baseline's list, if it is there.
Partners pair_words(const WordList& list, const WordList& baseline) {
  const auto before = [](const ScoredWord& a, const ScoredWord& b) {
    return std::tie(a.word, a.lexical_class) < std::tie(b.word, b.lexical_class);
  };
  Partners partners;
  for (const ScoredWord& word : list.words) {
    const auto [first, end] =
        std::equal_range(baseline.words.begin(), baseline.words.end(), word, before);
    partners.emplace_back();
    if (first != end) partners.back() = first - baseline.words.begin();
  }
  return partners;
}

/// The scores with this threshold or, failing that, the first of this class and measure; or null.
const SeedScores* find_scores(const std::vector<SeedScores>& all, const WordScores& like) {
  const SeedScores* found = nullptr;
  for (const SeedScores& seeds : all) {
    const WordScores& one = seeds.front();
    if (one.measure == like.measure && one.word_class == like.word_class &&
        (found == nullptr || one.threshold == like.threshold))
      found = &seeds;
  }
  return found;
}

/// One seed's statistics under the variant, and under the baseline.
using Paired = std::pair<WordScores::ByStatistic, WordScores::ByStatistic>;

Difference differ(const std::vector<Paired>& seeds, const std::string& statistic, std::size_t words,
                  bool are_resamples) {
  std::vector<double> left_out(words);
  std::vector<double> values;
  std::vector<double> baselines;
  std::vector<double> differences;
  for (const auto& [variant, baseline] : seeds) {
    const auto& [value, without] = variant.at(statistic);
    const auto& [base, base_without] = baseline.at(statistic);
    values.push_back(value);
    baselines.push_back(base);
    differences.push_back(value - base);
    for (std::size_t i = 0; i < words && !std::isnan(differences.back()); ++i)
      left_out[i] += (without[i] - base_without[i]) / static_cast<double>(seeds.size());
  }
  if (std::isnan(mean(differences))) return {mean(values), mean(baselines)};
  return {mean(values), mean(baselines),
          replicated_interval(differences, are_resamples, jackknife_error(left_out),
                              static_cast<double>(words) - 1),
          standard_deviation(differences)};
}

}  // namespace

const std::vector<Statistic>& contrasted_statistics() {
  static const std::vector<Statistic> all = [] {
    std::vector<Statistic> statistics;
    for (const auto& analysis : listed_analyses()) {
      for (const Statistic& statistic : analysis->statistics()) statistics.push_back(statistic);
    }
    return statistics;
  }();
  return all;
}

void VariantScores::add(int month, std::vector<WordScores> scores) {
  // Scores for every class keep their order, and the others follow by class and name.
  const auto order = [](const WordScores& one) {
    return std::pair(one.word_class, one.word_class.empty() ? "" : one.measure);
  };
  std::stable_sort(scores.begin(), scores.end(),
                   [&](const auto& a, const auto& b) { return order(a) < order(b); });
  std::vector<BySeed>& known = by_month[month];
  for (WordScores& one : scores) {
    const BySeed* const same = find_scores(known, one);
    const bool is_new =
        same == nullptr || (!std::isnan(one.threshold) && same->front().threshold != one.threshold);
    BySeed& seeds = is_new ? known.emplace_back() : known[same - known.data()];
    seeds.insert(seeds.end(), repeats - 1, one);
    seeds.push_back(std::move(one));
  }
}

std::vector<ContrastRow> contrast_months(const VariantScores& variant, int month,
                                         const VariantScores& baseline, int baseline_month) {
  std::vector<ContrastRow> rows;
  const Partners partners = pair_words(*variant.list, *baseline.list);
  const std::vector<SeedScores>& all = variant.by_month.at(month);
  const std::vector<SeedScores>& others = baseline.by_month.at(baseline_month);
  const auto add = [&](const SeedScores& scores, const WordList::Class& word_class) {
    const WordScores& about = scores.front();
    const SeedScores* const partner = find_scores(others, about);
    if (partner == nullptr) return;
    ContrastRow row{{month, word_class.name, about.measure, about.threshold, kAoa},
                    0,
                    std::min(scores.size(), partner->size())};
    const auto has = [&](const SeedScores& seeds, std::size_t word) {
      return std::all_of(seeds.begin(), seeds.begin() + row.seeds,
                         [&](const WordScores& seed) { return seed.has[word]; });
    };
    Words mine;
    Words theirs;
    for (const std::size_t word : word_class.words) {
      const auto& same = partners[word];
      if (!same || !has(scores, word) || !has(*partner, *same)) continue;
      mine.push_back(word);
      theirs.push_back(*same);
    }
    row.n = mine.size();
    if (row.n < kFewestCases && !about.word_class.empty()) return;
    std::vector<Paired> seeds;
    for (std::size_t seed = 0; seed < row.seeds; ++seed) {
      seeds.emplace_back(
          seed > 0 && variant.repeats > 1 ? seeds.front().first : scores[seed].compute(mine),
          seed > 0 && baseline.repeats > 1 ? seeds.front().second
                                           : (*partner)[seed].compute(theirs));
    }
    for (const auto& statistic : seeds.front().first) {
      row.statistics[statistic.first] =
          differ(seeds, statistic.first, row.n, variant.are_resamples || baseline.are_resamples);
    }
    rows.push_back(std::move(row));
  };
  for (const WordList::Class& word_class : variant.list->classes) {
    for (const SeedScores& scores : all) {
      if (scores.front().word_class.empty()) add(scores, word_class);
    }
  }
  for (const SeedScores& scores : all) {
    for (const WordList::Class& word_class : variant.list->classes) {
      if (scores.front().word_class == word_class.name) add(scores, word_class);
    }
  }
  return rows;
}

std::vector<ContrastRow> contrast(const VariantScores& variant, const VariantScores& baseline,
                                  Pool& pool) {
  std::vector<int> months;
  for (const auto& entry : variant.by_month) {
    if (baseline.by_month.contains(entry.first)) months.push_back(entry.first);
  }
  std::vector<std::vector<ContrastRow>> by_month(months.size());
  pool.for_each(months.size(), [&](std::size_t i) {
    by_month[i] = contrast_months(variant, months[i], baseline, months[i]);
  });
  std::vector<ContrastRow> rows;
  for (std::vector<ContrastRow>& more : by_month) move_to_end(more, rows);
  return rows;
}

}  // namespace lexigrow
