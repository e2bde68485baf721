#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "replay/error.h"
#include "sim/inspect/view.h"
#include "sim/measure/measure.h"
#include "sim/output/suggest.h"

namespace lexigrow {
namespace {

constexpr std::size_t kNeighboursShown = 10;

/// A word's values at one month, by column.
using Reading = std::vector<std::pair<std::string, double>>;

/// Where a word stands in a run. Its id and row are the same at every checkpoint that has them.
struct Identity {
  std::string word;
  WordId id;
  Row row;
};

std::string density_column(const std::string& measure, double threshold) {
  return fmt::format("{} {}", measure, threshold);
}

Identity identify(const std::string& word, const WordTallies& tallies) {
  const auto found = std::find(tallies.words.begin(), tallies.words.end(), word);
  if (found != tallies.words.end()) {
    const auto id = static_cast<WordId>(found - tallies.words.begin());
    return {word, id, tallies.rows()[id]};
  }
  std::vector<WordId> ids(tallies.words.size());
  std::iota(ids.begin(), ids.end(), 0);
  std::stable_sort(ids.begin(), ids.end(),
                   [&](WordId a, WordId b) { return tallies.frequency[a] > tallies.frequency[b]; });
  std::vector<std::string> by_frequency(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) by_frequency[i] = tallies.words[ids[i]];
  const auto near = suggest(word, by_frequency, 6, 2);
  throw DataError(
      fmt::format("'{}' is never heard in this run{}", word,
                  near.empty() ? "" : fmt::format("; did you mean {}?", fmt::join(near, ", "))));
}

Reading from_snapshot(const Snapshot& snapshot, const Identity& who) {
  const std::vector<std::uint64_t>& frequency = snapshot.learner.vocabulary.frequency;
  const bool admitted = who.row < snapshot.measurement.diversity.size();
  Reading reading = {
      {"frequency", who.id < frequency.size() ? static_cast<double>(frequency[who.id]) : 0},
      {"diversity", admitted ? snapshot.measurement.diversity[who.row] : kNoValue}};
  for (const auto& [model, words] : snapshot.measurement.networks) {
    for (const Level& level : words.levels) {
      reading.emplace_back(
          density_column(model + "_density", level.threshold),
          admitted && level.density[who.row] != kMissing ? level.density[who.row] : kNoValue);
    }
  }
  return reading;
}

/// Empty unless the record has the word.
Reading from_record(const std::optional<Observation>& seen, const std::string& word) {
  Reading reading;
  if (!seen) return reading;
  const auto found = std::lower_bound(seen->words.begin(), seen->words.end(), word);
  if (found == seen->words.end() || *found != word) return reading;
  for (const Measure& measure : seen->measures) {
    const double value = measure.values[found - seen->words.begin()];
    if (measure.name == "frequency" || measure.name == "diversity")
      reading.emplace_back(measure.name, value);
    if (!std::isnan(measure.threshold))
      reading.emplace_back(density_column(measure.name, measure.threshold), value);
  }
  return reading;
}

/// A snapshot holds the first variant's measures as they were at the time; records hold the others.
Reading read_month(StoredRun& run, int month, const Identity& who, const std::string& key) {
  std::optional<Snapshot> snapshot;
  if (run.snapshots().contains(month)) snapshot = run.snapshot(month, Detail::kMeasures);
  if (snapshot && snapshot->measurement.key == key) return from_snapshot(*snapshot, who);
  Reading reading = from_record(run.record(month), who.word);
  if (!reading.empty() || !snapshot) return reading;
  snapshot->measurement.networks.clear();
  return from_snapshot(*snapshot, who);
}

void add_trajectory(StoredRun& run, const Identity& who, View& view) {
  const std::string key = measurement_key(run.variant().settings);
  TextTable table{"Trajectory", {"month"}};
  for (const int month : run.months()) {
    const Reading reading = read_month(run, month, who, key);
    if (reading.empty() || (reading.front().second == 0 && month != run.months().back())) continue;
    std::vector<Cell>& row = table.rows.emplace_back(1, count_cell(month));
    for (const auto& [name, value] : reading) {
      const std::size_t column =
          std::find(table.header.begin(), table.header.end(), name) - table.header.begin();
      if (column == table.header.size()) table.header.push_back(name);
      row.resize(std::max(row.size(), column + 1), {kNoValue, 0});
      row[column] = {value, 0};
    }
  }
  TextTable lines{"At a glance", {"measure", "lowest", "highest", "by month"}};
  for (auto& row : table.rows) row.resize(table.header.size(), {kNoValue, 0});
  for (std::size_t column = 1; column < table.header.size() && table.rows.size() > 1; ++column) {
    std::vector<double> values;
    double low = kNoValue;
    double high = kNoValue;
    for (const auto& row : table.rows) {
      values.push_back(row[column].number.value());
      low = std::fmin(low, values.back());
      high = std::fmax(high, values.back());
    }
    lines.rows.push_back({table.header[column], {low, 0}, {high, 0}, sparkline(values)});
  }
  view.tables.emplace_back("trajectory", std::move(table));
  view.tables.emplace_back("ranges", std::move(lines));
}

/// With `earlier`, marks the neighbours that it lacks.
TextTable neighbours_table(const StoredRun& run, int month, const Identity& who,
                           const TextTable* earlier) {
  TextTable table{fmt::format("Nearest neighbours at month {}", month),
                  {"model", "word", "cosine", "frequency"}};
  if (earlier != nullptr) table.header.emplace_back("change");
  const Settings& settings = run.variant().settings;
  Snapshot snapshot = run.snapshot(month, Detail::kVectors);
  if (snapshot.measurement.key != measurement_key(settings))
    snapshot = run.snapshot(month);  // SVD may need the counts
  const WordTallies& tallies = snapshot.learner.vocabulary;
  if (who.row >= tallies.admitted.size()) return table;
  for (const std::string& model : settings.models) {
    for (const Neighbour& near :
         nearest_words(model_vectors(snapshot, model, settings), who.row, kNeighboursShown)) {
      const WordId id = tallies.admitted[near.row];
      table.rows.push_back(
          {model, tallies.words[id], {near.cosine, 3}, count_cell(tallies.frequency[id])});
      if (earlier == nullptr) continue;
      const bool kept =
          std::any_of(earlier->rows.begin(), earlier->rows.end(), [&](const auto& row) {
            return row[0].text == model && row[1].text == tallies.words[id];
          });
      table.rows.back().emplace_back(kept ? "kept" : "new");
    }
  }
  return table;
}

}  // namespace

View word_view(StoredRun& run, const std::string& word, int month, std::optional<int> to) {
  const Snapshot last = run.snapshot(run.snapshots().rbegin()->first, Detail::kWords);
  const WordTallies& tallies = last.learner.vocabulary;
  std::string asked = normalise(trim(word));
  if (!is_listed(tallies.words, asked)) std::erase(asked, ' ');
  const std::string usual = run.word_for(asked).value_or(asked);
  const Identity who = identify(is_listed(tallies.words, asked) ? asked : usual, tallies);
  View view{last.synthetic, {{"word", who.word}, {"month", count_cell(month)}}};
  if (usual != asked)
    view.facts.emplace_back("counted as",
                            fmt::format("'{}' is mostly counted as '{}'", asked, usual));
  const double admitted = who.row == kNotAdmitted ? kNoValue : tallies.admission_month[who.row];
  view.facts.emplace_back("admission month", Cell(admitted, 0));
  if (who.row == kNotAdmitted) {
    view.facts.emplace_back(
        "note", fmt::format("never admitted: it is heard {} times, and learner.min_count is {}",
                            tallies.frequency[who.id], run.variant().settings.learner.min_count));
  } else if (admitted > month) {
    view.facts.emplace_back(
        "note", fmt::format("not yet admitted at month {}; it is from month {}", month, admitted));
  }
  TextTable norms{"Age of acquisition", {"class", "aoa"}};
  for (const ScoredWord& scored : run.scored_words(tallies)) {
    if (scored.word == who.word) norms.rows.push_back({scored.lexical_class, {scored.aoa, 1}});
  }
  view.tables.emplace_back("norms", std::move(norms));
  add_trajectory(run, who, view);
  if (!run.snapshots().contains(month)) {
    view.facts.emplace_back(
        "not shown", "neighbours need this month's snapshot, which checkpoints.keep=all keeps");
    return view;
  }
  TextTable neighbours = neighbours_table(run, month, who, nullptr);
  view.tables.emplace_back("neighbours", neighbours);
  if (to)
    view.tables.emplace_back("later_neighbours", neighbours_table(run, *to, who, &neighbours));
  return view;
}

}  // namespace lexigrow
