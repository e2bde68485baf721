#include "sim/report/explorer_data.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/escape.h"
#include "sim/report/headline.h"

namespace lexigrow {
namespace {

using nlohmann::json;

constexpr std::size_t kMostWords = 700;
constexpr std::size_t kMostMonths = 72;
constexpr std::size_t kNeighboursShown = 6;

json number(double value) {
  if (!std::isfinite(value)) return nullptr;
  return value == std::trunc(value) ? json(static_cast<std::int64_t>(value)) : json(value);
}

std::vector<std::size_t> choose_words(const Results& results) {
  const std::vector<double>& frequency = results.records.checkpoints.back().frequency();
  std::vector<std::size_t> words(frequency.size());
  std::iota(words.begin(), words.end(), 0);
  std::stable_sort(words.begin(), words.end(), [&](std::size_t a, std::size_t b) {
    return std::fmax(frequency[a], 0) > std::fmax(frequency[b], 0);
  });
  words.resize(std::min(words.size(), kMostWords));
  std::sort(words.begin(), words.end());
  return words;
}

bool is_further(const MeasureSpec& spec) {
  return spec.shown == MeasureSpec::Shown::kHeadline && !spec.is_of_vectors;
}

json values_of(const Measure& measure, const std::vector<std::size_t>& words) {
  json values = json::array();
  for (const std::size_t word : words) values.push_back(number(measure.values[word]));
  return values;
}

/// `nearest` has rows of the whole vocabulary, and `closest` has indices of the shown words.
json describe_model(const Checkpoint& checkpoint, const TrackedNetwork& around,
                    const std::vector<std::size_t>& words,
                    const std::vector<std::string>& admitted) {
  std::vector<int> shown_as(checkpoint.seen.words.size(), -1);
  for (std::size_t i = words.size(); i-- > 0;) {
    if (const auto place = checkpoint.places[words[i]]; place != kMissing)
      shown_as[place] = static_cast<int>(i);
  }
  const auto shown_by_row = [&](std::int32_t row) {
    const std::vector<std::string>& tracked = checkpoint.seen.words;
    const auto found = std::lower_bound(tracked.begin(), tracked.end(), admitted.at(row));
    return found != tracked.end() && *found == admitted[row] ? shown_as[found - tracked.begin()]
                                                             : -1;
  };
  json nearest = json::array();
  json closest = json::array();
  for (const std::size_t word : words) {
    json& near = nearest.emplace_back(json::array());
    json& close = closest.emplace_back(json::array());
    const std::int32_t place = checkpoint.places[word];
    const auto link = [&](int other) {
      if (other >= 0 && close.size() < TrackedNetwork::kClosest) close.push_back(other);
    };
    for (std::size_t i = 0; place != kMissing && i < around.neighbours; ++i) {
      const std::int32_t row = around.nearest[place * around.neighbours + i];
      if (row == kMissing) break;
      if (i < kNeighboursShown) near.push_back(row);
      if (around.closest.empty()) link(shown_by_row(row));
    }
    for (std::size_t i = 0;
         place != kMissing && !around.closest.empty() && i < TrackedNetwork::kClosest; ++i) {
      const std::int32_t other = around.closest[place * TrackedNetwork::kClosest + i];
      if (other != kMissing) link(shown_as[other]);
    }
  }
  return {{"density", values_of(*checkpoint.find(density_of(around.model)), words)},
          {"nearest", std::move(nearest)},
          {"closest", std::move(closest)}};
}

json describe_month(const Checkpoint& checkpoint, const Results& results, const SummaryView& view,
                    const std::vector<std::size_t>& words) {
  json month = {{"month", checkpoint.month()},
                {"frequency", values_of(*checkpoint.find(kFrequency), words)},
                {"diversity", values_of(*checkpoint.find(kDiversity), words)}};
  for (const Measure& measure : checkpoint.measures) {
    if (is_further(*measure.spec)) month["further"].push_back(values_of(measure, words));
  }
  for (const TrackedNetwork& around : checkpoint.seen.tracked_networks) {
    json& model = month["models"][around.model] =
        describe_model(checkpoint, around, words, results.records.summary.admitted);
    for (const std::string& word_class : view.classes()) {
      const SummaryRow& row = view.at(checkpoint.month(), word_class, density_of(around.model));
      model["correlation"].push_back({{"n", number(row.n)},
                                      {"r", number(row.r.estimate)},
                                      {"rho", number(row.rho.estimate)},
                                      {"enough", row.too_little_speech.empty()},
                                      {"partial", number(row.partial.estimate)},
                                      {"seeds", row.seeds}});
    }
  }
  return month;
}

}  // namespace

std::string explorer_data(const Results& results) {
  const SummaryView view(results, 0);
  const std::vector<std::size_t> words = choose_words(results);
  const std::vector<Checkpoint>& checkpoints = results.records.checkpoints;
  json data = {{"hasNorms", results.list->has_norms()},
               {"words", json::array()},
               {"models", json::array()},
               {"further", json::array()},
               {"vocabulary", json::array()},
               {"classes", view.classes()}};
  for (const std::size_t word : words) {
    const ScoredWord& scored = results.list->words[word];
    data["words"].push_back({{"text", for_terminal(scored.word)},
                             {"wordClass", scored.lexical_class},
                             {"aoa", number(scored.aoa)}});
  }
  for (const std::string& word : results.records.summary.admitted)
    data["vocabulary"].push_back(for_terminal(word));
  for (const TrackedNetwork& around : checkpoints.back().seen.tracked_networks) {
    data["models"].push_back(
        {{"key", around.model},
         {"label", view.label(around.model)},
         {"threshold", checkpoints.back().find(density_of(around.model))->threshold}});
  }
  for (const Measure& measure : checkpoints.back().measures) {
    if (is_further(*measure.spec)) data["further"].push_back(measure.spec->label);
  }
  const std::size_t stride = (checkpoints.size() + kMostMonths - 1) / kMostMonths;
  for (std::size_t i = (checkpoints.size() - 1) % stride; i < checkpoints.size(); i += stride) {
    data["months"].push_back(describe_month(checkpoints[i], results, view, words));
  }
  return replace_all(data.dump(-1, ' ', false, json::error_handler_t::replace), "<", "\\u003c");
}

}  // namespace lexigrow
