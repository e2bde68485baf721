#include "sim/store/records.h"

#include "sim/store/common_fields.h"

namespace lexigrow {
namespace {

constexpr const char* kObservation = "record of a checkpoint";
constexpr const char* kSummary = "record of a run";
constexpr const char* kNorms = "record of norms";
constexpr const char* kFile = "copy of a file";

template <class File, class Some>
void observation_fields(File& file, Some& seen, bool surroundings) {
  file.value("month", seen.month);
  file.value("synthetic", seen.synthetic);
  file.value("utterances", seen.utterances);
  file.value("tokens", seen.tokens);
  file.value("types", seen.types);
  file.value("admitted", seen.admitted);
  file.value("pairs", seen.pairs);
  source_fields(file, seen.sources);
  file.first_column("networks/model", seen.networks, &NetworkSummary::model);
  file.column("networks/rule", seen.networks, &NetworkSummary::rule);
  file.column("networks/threshold", seen.networks, &NetworkSummary::threshold);
  file.column("networks/nodes", seen.networks, &NetworkSummary::nodes);
  file.column("networks/edges", seen.networks, &NetworkSummary::edges);
  for (std::size_t i = 0; i < seen.networks.size(); ++i) {
    shape_fields(file, "networks/" + std::to_string(i) + "/", seen.networks[i].shape);
  }
  file.array("words", seen.words);
  file.first_column("measures/name", seen.measures, &Measure::name);
  file.column("measures/threshold", seen.measures, &Measure::threshold);
  for (std::size_t i = 0; i < seen.measures.size(); ++i) {
    file.array("measures/" + std::to_string(i), seen.measures[i].values);
  }
  if (!surroundings) return;
  file.first_column("models", seen.surroundings, &Surroundings::model);
  for (auto& around : seen.surroundings) {
    file.value(around.model + "/neighbours", around.neighbours);
    file.array(around.model + "/nearest", around.nearest);
    file.array(around.model + "/closest", around.closest);
    file.first_column(around.model + "/nodes", around.links, &Links::nodes);
    for (std::size_t i = 0; i < around.links.size(); ++i) {
      file.array(around.model + "/links/" + std::to_string(i), around.links[i].bits);
    }
  }
  count_fields(file, seen.counts);
}

void check(const ArrayReader& file, const Observation& seen) {
  const std::size_t words = seen.words.size();
  bool sound = seen.measures.size() >= 2;
  for (const Measure& measure : seen.measures) sound = sound && measure.values.size() == words;
  for (const Surroundings& around : seen.surroundings) {
    sound = sound && around.nearest.size() == words * around.neighbours &&
            all_below(around.nearest, seen.admitted) && all_below(around.closest, words) &&
            (around.closest.empty() || around.closest.size() == words * Surroundings::kClosest);
    for (const Links& links : around.links) {
      sound =
          sound && links.nodes == words && links.bits.size() == links.width() * links.width() * 64;
    }
  }
  file.require(sound, "measures");
  check_counts(file, seen.counts, seen.counts.starts.size() == 1 ? 0 : words);
}

template <class File, class Some>
void summary_fields(File& file, Some& summary) {
  file.array("months", summary.months);
  file.array("admitted", summary.admitted);
  file.first_column("excluded/transcript", summary.excluded, &Exclusion::transcript);
  file.column("excluded/reason", summary.excluded, &Exclusion::reason);
  file.column("excluded/detail", summary.excluded, &Exclusion::detail);
  file.column("excluded/utterances", summary.excluded, &Exclusion::utterances);
  if (file.has("offered")) file.array("offered", summary.offered);
}

template <class File, class Some>
void norms_fields(File& file, Some& norms) {
  file.value("synthetic", norms.synthetic);
  file.value("source", norms.source);
  file.first_column("name", norms.items, &Item::name);
  file.column("lexical_class", norms.items, &Item::lexical_class);
  file.column("aoa", norms.items, &Item::aoa);
  file.column("status", norms.items, &Item::status);
  file.column("is_word", norms.items, &Item::is_word);
}

}  // namespace

void write_observation(const std::filesystem::path& path, const Observation& observation) {
  ArrayWriter file(path, kObservation);
  observation_fields(file, observation, true);
  file.commit();
}

Observation read_observation(const std::filesystem::path& path, bool surroundings) {
  ArrayReader file(path, kObservation);
  Observation observation;
  observation_fields(file, observation, surroundings);
  check(file, observation);
  return observation;
}

void write_summary(const std::filesystem::path& path, const RunSummary& summary) {
  ArrayWriter file(path, kSummary);
  summary_fields(file, summary);
  file.commit();
}

RunSummary read_summary(const std::filesystem::path& path) {
  ArrayReader file(path, kSummary);
  RunSummary summary;
  summary_fields(file, summary);
  file.require(!summary.months.empty(), "months");
  return summary;
}

void write_stored_norms(const std::filesystem::path& path, const Norms& norms) {
  ArrayWriter file(path, kNorms);
  norms_fields(file, norms);
  std::vector<std::string> candidates;
  std::vector<std::int32_t> owners;
  for (std::size_t i = 0; i < norms.items.size(); ++i) {
    candidates.insert(candidates.end(), norms.items[i].candidates.begin(),
                      norms.items[i].candidates.end());
    owners.resize(candidates.size(), static_cast<std::int32_t>(i));
  }
  file.array("candidates/word", candidates);
  file.array("candidates/item", owners);
  file.commit();
}

Norms read_stored_norms(const std::filesystem::path& path) {
  ArrayReader file(path, kNorms);
  Norms norms;
  norms_fields(file, norms);
  std::vector<std::string> candidates;
  std::vector<std::int32_t> owners;
  file.array("candidates/word", candidates);
  file.array("candidates/item", owners);
  file.require(owners.size() == candidates.size(), "candidates");
  for (std::size_t i = 0; i < owners.size(); ++i) {
    norms.items.at(owners[i]).candidates.push_back(candidates[i]);
  }
  return norms;
}

void write_stored_file(const std::filesystem::path& path, const std::string& bytes) {
  ArrayWriter file(path, kFile);
  file.value("bytes", bytes);
  file.commit();
}

std::string read_stored_file(const std::filesystem::path& path) {
  std::string bytes;
  ArrayReader(path, kFile).value("bytes", bytes);
  return bytes;
}

}  // namespace lexigrow
