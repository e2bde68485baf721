#include "sim/analysis/correlations.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace lexigrow {
namespace {

/// One word carries a correlation if dropping it moves r by more than this.
constexpr double kFragileShift = 0.1;

const char* too_little_speech(const MeasureSpec& spec, const Checkpoint& checkpoint) {
  if (!spec.is_of_vectors) return "";
  for (const NetworkSummary& network : checkpoint.networks) {
    if (network.model == spec.model && network.threshold == spec.threshold && network.is_saturated)
      return kSaturated;
  }
  return checkpoint.near_chance.contains(spec.model) ? kNearChance : "";
}

CorrelationRow correlate_words(Topic topic, const std::vector<std::size_t>& words,
                               const WordList& list, const Measure& measure, const Measure& against,
                               const Measure& control) {
  std::vector<std::size_t> used;
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> z;
  for (const std::size_t word : words) {
    if (std::isnan(measure.values[word]) || std::isnan(against.values[word])) continue;
    used.push_back(word);
    x.push_back(measure.values[word]);
    y.push_back(against.values[word]);
    if (&measure != &control && &against != &control) z.push_back(control.values[word]);
  }
  CorrelationRow row{std::move(topic), correlate(x, y, z)};
  if (std::abs(row.r_without - row.r.estimate) > kFragileShift) {
    row.carried_by = list.words[used[row.influential]].word;
  } else {
    row.r_without = kNoValue;
  }
  return row;
}

void summarise_seeds(const Seeds<CorrelationRow>& seeds, SummaryRow& row) {
  row.seeds = seeds.rows.size();
  row.n = seeds.average(&CorrelationRow::n);
  row.r_sd =
      standard_deviation(seeds.values([](const CorrelationRow& one) { return one.r.estimate; }));
  for (const auto coefficient : kEachCoefficient) {
    Interval& mean = row.*coefficient = seeds.interval(coefficient);
    mean.low = std::max(mean.low, -1.0);
    mean.high = std::min(mean.high, 1.0);
  }
  std::map<std::string, std::vector<double>> without;
  for (const CorrelationRow* seed : seeds.rows)
    without[seed->carried_by].push_back(seed->r_without);
  for (const auto& [word, values] : without) {
    if (word.empty() || 2 * values.size() < row.seeds) continue;
    row.carried_by = word;
    row.r_without = mean(values);
  }
  const auto agreed = [&](int Association::*direction, const Interval& r, const Interval& rho) {
    const bool holds =
        seeds.support([&](const CorrelationRow& one) { return one.*direction == r.sign(); });
    return holds && r.sign() == rho.sign() ? r.sign() : 0;
  };
  row.direction = agreed(&Association::direction, row.r, row.rho);
  row.partial_direction = agreed(&Association::partial_direction, row.partial, row.partial_rho);
}

}  // namespace

std::vector<Measure> correlates(const Checkpoint& checkpoint) {
  std::vector<Measure> result;
  for (const Measure& measure : checkpoint.measures) {
    if (measure.spec->shown == MeasureSpec::Shown::kInMeasures) continue;
    Measure& correlate = result.emplace_back(measure);
    correlate.name = measure.spec->correlated_name();
    if (measure.spec->transform != MeasureSpec::Transform::kLog) continue;
    for (std::size_t word = 0; word < correlate.values.size(); ++word) {
      double& value = correlate.values[word];
      value = checkpoint.is_admitted(word) && value > 0 ? std::log(value) : kNoValue;
    }
  }
  return result;
}

std::vector<CorrelationRow> correlations_at(const Checkpoint& checkpoint, const WordList& list,
                                            const std::vector<bool>* only) {
  const std::vector<Measure> measures = correlates(checkpoint);
  const Measure& frequency = *find_measure(measures, kLogFrequency);
  Measure aoa{kAoa};
  for (const ScoredWord& word : list.words) aoa.values.push_back(word.aoa);
  std::vector<CorrelationRow> rows;
  for (const WordList::Class& word_class : list.classes) {
    // Censored words stay out of every correlation, so that all describe the same words.
    std::vector<std::size_t> words = word_class.words;
    std::erase_if(words, [&](std::size_t word) {
      return (list.has_norms() && std::isnan(aoa.values[word])) ||
             (only != nullptr && !(*only)[word]);
    });
    for (const Measure& measure : measures) {
      const std::string shortfall = too_little_speech(*measure.spec, checkpoint);
      const auto add = [&](const Measure& against) {
        rows.push_back(correlate_words(
            {checkpoint.month(), word_class.name, measure.name, measure.threshold, against.name},
            words, list, measure, against, frequency));
        CorrelationRow& row = rows.back();
        row.too_little_speech = shortfall;
        if (!shortfall.empty()) row.direction = row.partial_direction = 0;
      };
      if (list.has_norms()) add(aoa);
      if (only != nullptr) continue;
      if (&measure != &frequency) add(frequency);
      if (!std::isnan(measure.threshold)) add(*find_measure(measures, kLogDiversity));
    }
  }
  return rows;
}

std::vector<WordScores> correlation_scores(const Checkpoint& checkpoint, const WordList& list) {
  const auto measures = std::make_shared<const std::vector<Measure>>(correlates(checkpoint));
  std::vector<WordScores> all;
  for (const Measure& measure : *measures) {
    WordScores& scores = all.emplace_back(WordScores{"", measure.name, measure.threshold});
    for (std::size_t word = 0; word < list.words.size(); ++word)
      scores.has.push_back(!std::isnan(measure.values[word] + list.words[word].aoa));
    scores.compute = [measures, &measure, &list](const Words& words) {
      std::vector<double> x = pick(measure.values, words);
      std::vector<double> z = pick(find_measure(*measures, kLogFrequency)->values, words);
      std::vector<double> y;
      for (const std::size_t word : words) y.push_back(list.words[word].aoa);
      WordScores::ByStatistic found;
      for (const std::string name : {"r", "rho"}) {
        if (name == "rho") std::tie(x, y, z) = std::tuple(ranks(x), ranks(y), ranks(z));
        auto& plain = found[name] = {pearson(x, y), {}};
        auto& partial = found["partial_" + name] = {
            measure.name == kLogFrequency ? kNoValue : partial_pearson(x, y, z), {}};
        if (!std::isnan(plain.first)) plain.second = leave_one_out(x, y);
        if (!std::isnan(partial.first)) partial.second = leave_one_out(x, y, z);
      }
      return found;
    };
  }
  return all;
}

SummaryRow summarise(Seeds<CorrelationRow> seeds) {
  SummaryRow row{*seeds.rows.front(), {}, 0, static_cast<double>(seeds.rows.front()->n)};
  if (seeds.raise([](const CorrelationRow& one) { return !one.too_little_speech.empty(); })) {
    for (const CorrelationRow* one : seeds.rows)
      row.too_little_speech = std::max(row.too_little_speech, one->too_little_speech);
  }
  std::erase_if(seeds.rows, [](const CorrelationRow* one) { return std::isnan(one->r.estimate); });
  if (!seeds.rows.empty()) summarise_seeds(seeds, row);
  return row;
}

}  // namespace lexigrow
