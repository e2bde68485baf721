#include "sim/analysis/contrasts.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

namespace lexigrow {
namespace {

using BySeed = std::vector<std::vector<Measure>>;

/// One side of a contrast at one month, for one measure.
struct Side {
  const WordList& list;
  const BySeed& seeds;
  std::size_t measure;
  std::vector<std::size_t> words;

  [[nodiscard]] bool scores(std::size_t word, std::size_t seed_count) const {
    return !std::isnan(list.words[word].aoa) &&
           std::none_of(seeds.begin(), seeds.begin() + seed_count, [&](const auto& measures) {
             return std::isnan(measures[measure].values[word]);
           });
  }

  /// One seed's r. Its leave-one-out values, times `weight`, are added to `left_out`.
  double correlate(std::size_t seed, double weight, std::vector<double>& left_out) const {
    std::vector<double> x;
    std::vector<double> aoa;
    for (const std::size_t word : words) {
      x.push_back(seeds[seed][measure].values[word]);
      aoa.push_back(list.words[word].aoa);
    }
    const double r = pearson(x, aoa);
    if (std::isnan(r)) return r;
    const std::vector<double> without = leave_one_out(x, aoa);
    for (std::size_t i = 0; i < without.size(); ++i) left_out[i] += weight * without[i];
    return r;
  }
};

/// Each word's index in the baseline's list, if it is there.
std::vector<std::optional<std::size_t>> pair_words(const WordList& own, const WordList& baseline) {
  const auto before = [](const ScoredWord& a, const ScoredWord& b) {
    return std::tie(a.word, a.lexical_class) < std::tie(b.word, b.lexical_class);
  };
  std::vector<std::optional<std::size_t>> partners;
  for (const ScoredWord& word : own.words) {
    const auto [first, end] =
        std::equal_range(baseline.words.begin(), baseline.words.end(), word, before);
    partners.emplace_back();
    if (first != end) partners.back() = first - baseline.words.begin();
  }
  return partners;
}

/// The baseline's measure with the same threshold or, failing that, its first of the same name.
std::optional<std::size_t> pair_measure(const Measure& own, const std::vector<Measure>& baseline) {
  std::optional<std::size_t> partner;
  for (std::size_t i = 0; i < baseline.size(); ++i) {
    if (baseline[i].name == own.name && (!partner || baseline[i].threshold == own.threshold))
      partner = i;
  }
  return partner;
}

void fill(ContrastRow& row, const Side& own, const Side& baseline) {
  row.n = own.words.size();
  std::vector<double> left_out(row.n);
  std::vector<double> own_r;
  std::vector<double> baseline_r;
  std::vector<double> differences;
  const double weight = 1 / static_cast<double>(row.seeds);
  for (std::size_t seed = 0; seed < row.seeds; ++seed) {
    std::vector<double> shift(row.n);  // summed apart, so that equal sides cancel exactly
    own_r.push_back(own.correlate(seed, weight, shift));
    baseline_r.push_back(baseline.correlate(seed, -weight, shift));
    differences.push_back(own_r.back() - baseline_r.back());
    for (std::size_t i = 0; i < row.n; ++i) left_out[i] += shift[i];
  }
  row.r = mean(own_r);
  row.r_baseline = mean(baseline_r);
  if (std::isnan(mean(differences))) return;
  row.difference = jackknife_interval(mean(differences), left_out);
  row.seed_sd = standard_deviation(differences);
}

}  // namespace

void VariantMeasures::add(const RunRecords& records) {
  for (const Checkpoint& checkpoint : records.checkpoints) {
    measures[checkpoint.month()].push_back(correlates(checkpoint));
  }
}

std::vector<ContrastRow> contrast(std::size_t variant, const VariantMeasures& own,
                                  const VariantMeasures& baseline) {
  std::vector<ContrastRow> rows;
  if (!own.list->has_norms()) return rows;
  const auto partners = pair_words(*own.list, *baseline.list);
  for (const auto& [month, seeds] : own.measures) {
    const auto other = baseline.measures.find(month);
    if (other == baseline.measures.end()) continue;
    const std::size_t seed_count = std::min(seeds.size(), other->second.size());
    for (const WordList::Class& word_class : own.list->classes) {
      for (std::size_t i = 0; i < seeds.front().size(); ++i) {
        const Measure& measure = seeds.front()[i];
        const auto partner = pair_measure(measure, other->second.front());
        if (!partner) continue;
        Side mine{*own.list, seeds, i};
        Side theirs{*baseline.list, other->second, *partner};
        for (const std::size_t word : word_class.words) {
          const auto& same = partners[word];
          if (!same || !mine.scores(word, seed_count) || !theirs.scores(*same, seed_count))
            continue;
          mine.words.push_back(word);
          theirs.words.push_back(*same);
        }
        rows.push_back({variant,
                        {month, word_class.name, measure.name, measure.threshold, kAoa},
                        0,
                        seed_count});
        fill(rows.back(), mine, theirs);
      }
    }
  }
  return rows;
}

}  // namespace lexigrow
