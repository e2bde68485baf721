#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "base/vectors.h"
#include "sim/analysis/analysis.h"

namespace lexigrow {

/// One result under each seed of a variant, and the one rule by which the seeds make one verdict.
template <class Row>
struct Seeds {
  std::vector<const Row*> rows;
  bool are_resamples = false;  ///< each seed heard another sample of the speech

  /// `get(row)` under the seeds that have it.
  template <class Get>
  [[nodiscard]] std::vector<double> values(const Get& get) const {
    std::vector<double> all;
    for (const Row* row : rows) all.push_back(static_cast<double>(std::invoke(get, *row)));
    return without_missing(std::move(all));
  }
  template <class Get>
  [[nodiscard]] double average(const Get& get) const {
    return mean(values(get));
  }

  /// The mean of the estimates and of their bounds. Over resamples, the bounds also include the
  /// estimates' spread.
  template <class Get>
  [[nodiscard]] Interval interval(const Get& get) const {
    const auto part = [&](double Interval::*member) {
      return values([&](const Row& row) { return std::invoke(get, row).*member; });
    };
    const std::vector<double> estimates = part(&Interval::estimate);
    const std::vector<double> freedoms = part(&Interval::freedom);
    const Interval usual{mean(estimates), mean(part(&Interval::low)), mean(part(&Interval::high)),
                         *std::min_element(freedoms.begin(), freedoms.end())};
    if (!are_resamples || estimates.size() < 2 || std::isnan(usual.low)) return usual;
    return replicated_interval(estimates, true, standard_error_of(usual), usual.freedom);
  }

  /// A claim must hold under every seed, or under most resamples.
  template <class Claim>
  [[nodiscard]] bool support(const Claim& claim) const {
    return are_resamples ? average(claim) > 0.5 : average(claim) == 1;
  }
  /// A caution stands if it holds under half of the seeds.
  template <class Caution>
  [[nodiscard]] bool raise(const Caution& caution) const {
    return average(caution) >= 0.5;
  }
};

/// Collects an analysis's rows, each with a `month`, for every seed of a variant.
template <class Row>
class BySeed {
 public:
  /// Adds one checkpoint's rows. Threads may call it at once.
  void add(std::vector<Row> rows) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    if (!rows.empty()) move_to_end(rows, by_month_[rows.front().month]);
  }

  /// Returns the rows that were added since the last call, by rising month.
  const std::vector<Row>& end_seed() {
    std::vector<Row>& rows = seeds_.emplace_back();
    for (auto& month : std::exchange(by_month_, {})) move_to_end(month.second, rows);
    return rows;
  }

  /// Gives `combine` the Seeds of each month and `key(row)`, and returns what it makes of them.
  template <class Key, class Combine>
  auto over_seeds(const Subject& subject, const Key& key, const Combine& combine) {
    const auto seeds = std::exchange(seeds_, {});
    std::map<std::pair<int, decltype(key(Row()))>, std::size_t> places;
    std::map<int, std::vector<Seeds<Row>>> months;
    for (const std::vector<Row>& seed : seeds) {
      for (const Row& row : seed) {
        std::vector<Seeds<Row>>& groups = months[row.month];
        const auto [place, is_new] = places.try_emplace({row.month, key(row)}, groups.size());
        if (is_new) groups.push_back({{}, !subject.resampled.empty()});
        std::vector<const Row*>& rows = groups[place->second].rows;
        rows.insert(rows.end(), subject.repeats, &row);
      }
    }
    std::vector<decltype(combine(Seeds<Row>()))> rows;
    rows.reserve(places.size());
    for (const auto& month : months) {
      for (const Seeds<Row>& group : month.second) rows.push_back(combine(group));
    }
    return rows;
  }

 private:
  std::map<int, std::vector<Row>> by_month_;
  std::vector<std::vector<Row>> seeds_;
};

}  // namespace lexigrow
