#include "sim/measure/recorder.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "base/error.h"
#include "base/stopwatch.h"
#include "model/cosines.h"
#include "sim/measure/measure.h"

namespace lexigrow {
namespace {

/// The tracked words that have been heard, in alphabetical order.
struct Tracked {
  Tracked(const WordTallies& tallies, const std::vector<std::string>& wanted) {
    if (wanted.empty()) ids = tallies.admitted;
    const std::unordered_set<std::string_view> lookup(wanted.begin(), wanted.end());
    for (WordId id = 0; !wanted.empty() && id < tallies.words.size(); ++id) {
      if (lookup.contains(tallies.words[id])) ids.push_back(id);
    }
    std::sort(ids.begin(), ids.end(),
              [&](WordId a, WordId b) { return tallies.words[a] < tallies.words[b]; });
    const std::vector<Row> all = tallies.rows();
    for (const WordId id : ids) rows.push_back(all[id]);
  }

  std::vector<WordId> ids;
  std::vector<Row> rows;  // kNotAdmitted where so
};

std::vector<Row> admitted_among(std::vector<Row> rows) {
  std::erase(rows, kNotAdmitted);
  return rows;
}

/// `value(i)` for the admitted words. It is rounded as the tables will print it, so that statistics
/// can be redone from them.
template <class Value>
Measure fill(const MeasureSpec& spec, std::span<const Row> rows, const Value& value) {
  Measure measure{spec.name, spec.threshold, std::vector<double>(rows.size(), kNoValue)};
  const bool is_frequency = spec.name == kFrequency;  // which every word has, exactly
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (is_frequency) {
      measure.values[i] = value(i);
    } else if (rows[i] != kNotAdmitted) {
      measure.values[i] = static_cast<float>(value(i));
    }
  }
  return measure;
}

void add_summaries(const ModelNetwork& network, bool whole,
                   std::vector<NetworkSummary>& summaries) {
  const auto add = [&](const char* rule, const Level& level) {
    NetworkSummary& summary = summaries.emplace_back(
        NetworkSummary{network.model, rule, level.threshold, kNoValue, kNoValue, level.shape});
    if (!whole) return;
    summary.nodes = summary.edges = 0;
    for (const std::int32_t density : level.density) {
      if (density == kMissing) continue;
      ++summary.nodes;
      summary.edges += density / 2.0;
    }
  };
  for (const Level& level : network.words.levels) add(kThresholdRule, level);
  if (!std::isnan(network.words.fixed_share.threshold))
    add("edge_share", network.words.fixed_share);
}

/// As a record of release 0.1.0 does.
bool lacks_vectors(const Record& record) {
  const std::vector<TrackedNetwork>& networks = record.tracked_networks;
  return !networks.empty() && !networks.front().links.empty() &&
         record.words.size() <= kMostLinkedWords &&
         networks.front().vectors.rows() != record.words.size();
}

}  // namespace

Record totals_of(const Snapshot& snapshot, const Settings& settings) {
  const WordTallies& tallies = snapshot.learner.vocabulary;
  Record record{{snapshot.learner.month, snapshot.synthetic, tallies.utterances, tallies.tokens,
                 tallies.words.size(), tallies.admitted.size()},
                snapshot.heard.sources};
  for (const auto& model : settings.models()) {
    const TrainedPairs pairs = model->pairs(snapshot.learner.model(model->name()));
    record.pairs += pairs.heard;
    record.rehearsed_pairs += pairs.rehearsed;
  }
  for (const ModelNetwork& network : snapshot.measurement.networks) {
    add_summaries(network, snapshot.measurement.key != kPartialMeasurement, record.networks);
  }
  return record;
}

Recorder::Recorder(const Settings& settings, const Materials& materials)
    : settings_(&settings),
      materials_(&materials),
      catalogue_(settings.catalogue()),
      measurement_key_(settings.key(kMeasuring)),
      learning_(settings.learning_models()) {}

std::vector<std::string> Recorder::tracked_at(int month) const {
  const bool hears_early = settings_->replay.order != Settings::Replay::Order::kAge ||
                           !settings_->intervention.add.empty();
  return materials_->tracked(hears_early ? INT32_MAX : month);
}

std::string Recorder::key(int month) const {
  return digest_of(fmt::format("{}\n{}", measurement_key_, fmt::join(tracked_at(month), "\n")));
}

void Recorder::add_network(Record& record, const ModelNetwork& network, const Matrix& vectors,
                           std::span<const Row> rows) const {
  const Neighbourhoods& words = network.words;
  for (const MeasureSpec& spec : catalogue_.specs()) {
    if (!spec.of_network || spec.model != network.model) continue;
    record.measures.push_back(
        fill(spec, rows, [&](std::size_t i) { return spec.of_network(words, rows[i]); }));
  }
  for (NetworkSummary& summary : record.networks) {
    if (summary.model == network.model && summary.rule == kThresholdRule)
      summary.is_saturated = is_saturated(vectors, summary.threshold);
  }
  TrackedNetwork& around = record.tracked_networks.emplace_back(TrackedNetwork{network.model});
  around.neighbours = words.neighbours;
  around.nearest.assign(rows.size() * words.neighbours, kMissing);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i] == kNotAdmitted) continue;
    std::copy_n(words.nearest.begin() + rows[i] * words.neighbours, words.neighbours,
                around.nearest.begin() + i * words.neighbours);
  }
  if (!has_norms() ||
      (rows.size() > kMostLinkedWords && settings_->within != Settings::Within::kNorms))
    return;
  // A word that is not admitted gets a zero vector, which is no one's neighbour.
  Matrix selected = vectors.select(rows);
  around.links = link_words(selected, settings_->network.thresholds, 0).links;
  if (rows.size() <= kMostLinkedWords) around.vectors = std::move(selected);
}

Record Recorder::record(Snapshot& snapshot, bool whole, Seconds& seconds, Pool& pool,
                        Models wanted) const {
  const WordTallies& tallies = snapshot.learner.vocabulary;
  const Tracked tracked(tallies, tracked_at(snapshot.learner.month));
  const std::vector<Row> focus = admitted_among(tracked.rows);
  const auto vectors =
      measure(snapshot, *settings_, seconds,
              whole || !has_norms() ? std::nullopt : std::optional(std::span(focus)), pool, wanted);
  const auto is_wanted = [&](const std::string& model) {
    return wanted == Models::kAll || is_listed(learning_, model);
  };

  const Stopwatch watch(seconds["analysis"]);
  Record record = totals_of(snapshot, *settings_);
  for (const WordId id : tracked.ids) record.words.push_back(tallies.words[id]);
  std::vector<MeasureSpec> specs = catalogue_.specs();
  for (const auto& model : settings_->models()) {
    for (MeasureSpec& found : model->measures_in(snapshot.learner.model(model->name()))) {
      const MeasureSpec* const known = catalogue_.find(found.name);
      if (known != nullptr && !(known->may_be_absent && known->model == model->name())) {
        throw DataError(
            fmt::format("lexigrow has a measure {} of its own; give that of {} another name",
                        found.name, model->name()));
      }
      if (known == nullptr) specs.emplace_back(std::move(found)).model = model->name();
    }
  }
  for (const MeasureSpec& spec : specs) {
    if (!spec.of_word || !is_wanted(spec.model)) continue;
    const NamedArrays& state = snapshot.learner.model(spec.model);
    record.measures.push_back(fill(spec, tracked.rows, [&](std::size_t i) {
      return spec.of_word(
          {tallies, snapshot.measurement.diversity, state, tracked.ids[i], tracked.rows[i]});
    }));
  }
  std::erase_if(record.networks, [&](const auto& network) { return !is_wanted(network.model); });
  for (const ModelNetwork& network : snapshot.measurement.networks) {
    if (is_wanted(network.model))
      add_network(record, network, *vectors.at(network.model), tracked.rows);
  }
  if (wanted == Models::kAll && has_norms() && tracked.ids.size() <= kMostLinkedWords)
    record.counts = restrict_counts(*snapshot.learner.counts, tracked.ids);
  return record;
}

Record Recorder::take_shared(Record& record) const {
  Record shared;
  shared.admitted = record.admitted;
  shared.words = record.words;
  shared.counts = std::exchange(record.counts, {});
  const auto take = [](auto& from, auto& to, const auto& is_own) {
    const auto first = std::stable_partition(from.begin(), from.end(), is_own);
    std::move(first, from.end(), std::back_inserter(to));
    from.erase(first, from.end());
  };
  const auto is_learnt = [&](const auto& one) { return is_listed(learning_, one.model); };
  take(record.networks, shared.networks, is_learnt);
  take(record.tracked_networks, shared.tracked_networks, is_learnt);
  take(record.measures, shared.measures, [&](const Measure& measure) {
    const MeasureSpec* const spec = catalogue_.find(measure.name);
    return spec == nullptr || is_learnt(*spec);
  });
  return shared;
}

TranscriptCounts Recorder::transcripts_of(const Record& record, const LearnerState& learner) {
  const TranscriptCounts all = unpack(learner.transcripts);
  TranscriptCounts some;
  if (std::accumulate(all.values.begin(), all.values.end(), std::uint64_t{0}) != record.tokens)
    return some;
  const Tracked tracked(learner.vocabulary, record.words);
  std::vector<std::int32_t> places(learner.vocabulary.words.size(), kMissing);
  for (std::int32_t place = 0; place < std::ssize(tracked.ids); ++place)
    places[tracked.ids[place]] = place;
  for (std::size_t row = 0; row < all.rows() && !record.words.empty(); ++row) {
    all.for_each(row, [&](WordId word, std::uint32_t count) {
      if (word < places.size() && places[word] != kMissing) some.add(places[word], count);
    });
    some.end_row();
  }
  return some;
}

void Recorder::add_vectors(Record& record, Snapshot& snapshot) const {
  if (record.words.size() <= kMostLinkedWords) return;
  const Tracked tracked(snapshot.learner.vocabulary, record.words);
  for (const auto& model : settings_->models()) {
    for (TrackedNetwork& around : record.tracked_networks) {
      if (around.model != model->name()) continue;
      if (const Vectors found = vectors_of(*model, snapshot.learner, *settings_, true))
        around.vectors = found->select(tracked.rows);
    }
  }
}

void Recorder::add_external_models(Record& record, const RunSummary& summary, bool whole) const {
  if (settings_->analysis.vectors.empty()) return;
  LearnerState state{record.month};
  WordTallies& tallies = state.vocabulary;
  tallies.words.assign(
      summary.admitted.begin(),
      summary.admitted.begin() + std::min<std::size_t>(record.admitted, summary.admitted.size()));
  tallies.admitted = all_rows(tallies.words.size());
  std::vector<Row> rows(record.words.size(), kNotAdmitted);
  for (Row row = 0; row < tallies.words.size(); ++row) {
    const auto place =
        std::lower_bound(record.words.begin(), record.words.end(), tallies.words[row]);
    if (place != record.words.end() && *place == tallies.words[row])
      rows[place - record.words.begin()] = row;
  }
  const std::vector<Row> focus = admitted_among(rows);
  for (const auto& model : settings_->models()) {
    if (!model->is_external()) continue;
    const Vectors found =
        vectors_of(*model, state, *settings_, record.month == summary.months.back());
    // Where there is no file, no word has a vector, and every measure comes out missing.
    const Vectors vectors = found ? found : std::make_shared<Matrix>(tallies.words.size(), 1);
    const bool measures_all = found && (whole || !has_norms());
    const ModelNetwork network{
        model->name(),
        measure_neighbourhoods(*vectors, settings_->network,
                               measures_all ? std::nullopt : std::optional(std::span(focus)))};
    if (found) add_summaries(network, measures_all, record.networks);
    add_network(record, network, *vectors, rows);
  }
}

bool Recorder::lacks_measure(const Record& record) const {
  return std::any_of(catalogue_.specs().begin(), catalogue_.specs().end(),
                     [&](const MeasureSpec& spec) {
                       return (spec.of_word || spec.of_network) && !spec.may_be_absent &&
                              !settings_->analysis.vectors.contains(spec.model) &&
                              record.find(spec.name, spec.threshold) == nullptr;
                     });
}

std::optional<Record> Recorder::recall(const RunFiles& files, int month) const {
  const std::filesystem::path path = files.record(month, key(month));
  const bool has_snapshot = std::filesystem::exists(files.snapshot(month));
  try {
    if (has_record(path)) {
      Record stored = read_record(path);
      if (!has_snapshot || !(lacks_vectors(stored) || lacks_measure(stored))) return stored;
    }
  } catch (const DataError&) {
    if (!has_snapshot) throw;
  }
  if (!has_snapshot) return std::nullopt;
  Snapshot snapshot = read_snapshot(files.snapshot(month));
  Seconds unused;
  Record made = record(snapshot, true, unused);
  if (files.is_writable) write_record(path, made);
  return made;
}

}  // namespace lexigrow
