#include "sim/query/stored_run.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.h"
#include "base/paths.h"
#include "base/suggest.h"
#include "sim/catalogue/vector_files.h"
#include "sim/measure/measure.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

std::size_t find_variant(const Scenario& scenario, const std::string& name) {
  const std::vector<std::string> paths =
      name.empty() ? std::vector<std::string>() : scenario.input_paths();
  std::vector<std::string> names;
  for (const Variant& variant : scenario.variants) {
    if (name.empty() || variant.name == name || without_folders(variant.name, paths) == name)
      return names.size();
    names.push_back(variant.name);
  }
  throw UsageError(
      fmt::format("there is no variant '{}'; the nearest are '{}', and variants.csv lists all",
                  name, fmt::join(suggest(name, names, 4, 1000), "', '")));
}

}  // namespace

StoredRun::StoredRun(const fs::path& path, const RunChoice& choice) {
  if (!fs::is_regular_file(path)) {
    open_folder(path, choice);
  } else {
    verify_snapshot(path);
    const Snapshot single = read_snapshot(path, Detail::kMeasures);
    variant_ = {"", settings_from_json(single.settings)};
    variant_.settings.norms = {};  // they belong to the folder
    variant_.settings.within = Settings::Within::kVocabulary;
    variant_.settings.intervention = {};
    variant_.settings.analysis = {};
    seed_ = single.seed;
    months_ = {single.learner.month};
    snapshots_[single.learner.month] = path;
  }
}

void StoredRun::open_folder(const fs::path& folder, const RunChoice& choice) {
  const Plan& plan = manifest_.emplace(read_manifest(folder)).plan;
  cache_.use_copies_in(folder, Copies::kOfAll);
  const std::size_t index = find_variant(plan.scenario, choice.variant);
  variant_ = plan.scenario.variants[index];
  const std::vector<Run> runs = plan.runs_of(index);
  const auto run = std::find_if(runs.begin(), runs.end(), [&](const Run& one) {
    return one.seed == choice.seed.value_or(one.seed);
  });
  if (run == runs.end()) {
    throw UsageError(
        fmt::format("the run's seeds are {}", fmt::join(variant_.settings.seeds, ", ")));
  }
  seed_ = run->seed;
  snapshots_ = files_.emplace(folder, plan, *run).snapshots();
  if (fs::exists(files_->summary())) {
    months_ = read_summary(files_->summary()).months;
  } else {
    for (const auto& entry : snapshots_) months_.push_back(entry.first);
  }
  if (months_.empty() || snapshots_.empty()) {
    throw DataError(fmt::format("{} has no snapshot of run {}; {}", folder.string(), run->number,
                                manifest_->shard.has(*run)
                                    ? "finish it with --resume"
                                    : "merge the shards with lexigrow report"));
  }
}

std::vector<std::string> StoredRun::input_paths() const {
  std::vector<std::string> paths =
      manifest_ ? manifest_->plan.scenario.input_paths() : variant_.settings.input_paths();
  for (const auto& entry : variant_.settings.analysis.vectors) {
    for (std::string& file : files_matching(entry.second)) paths.push_back(std::move(file));
  }
  return paths;
}

const Materials& StoredRun::materials() { return cache_.of(variant_.settings); }

Catalogue StoredRun::catalogue() {
  Catalogue all = variant_.settings.catalogue();
  if (variant_.settings.analysis.covariates.empty()) return all;
  for (const Covariate& covariate : materials().covariates) all.add_covariate(covariate.name);
  return all;
}

std::shared_ptr<const Model> StoredRun::vector_model(const std::string& name) const {
  auto known = variant_.settings.models();
  known.insert(known.end(), variant_.settings.built_in_models.begin(),
               variant_.settings.built_in_models.end());
  std::vector<std::string> names;
  for (const auto& model : known) {
    if (!model->has_vectors()) continue;
    if (name.empty() || name == model->name()) return model;
    if (!is_listed(names, model->name())) names.push_back(model->name());
  }
  throw UsageError(
      fmt::format("no model with vectors is named {}; there are {}", name, fmt::join(names, ", ")));
}

Vectors StoredRun::vectors(const Model& model, Snapshot& snapshot) const {
  return vectors_of(model, snapshot.learner, variant_.settings,
                    snapshot.learner.month == months_.back());
}

int StoredRun::checkpoint(std::optional<int> month) const {
  if (!month) return months_.back();
  if (std::binary_search(months_.begin(), months_.end(), *month)) return *month;
  const bool is_range =
      months_.size() > 2 && months_.back() - months_.front() + 1 == std::ssize(months_);
  throw UsageError(fmt::format("month {} is not a checkpoint; the run has {}", *month,
                               is_range ? fmt::format("{} to {}", months_.front(), months_.back())
                                        : fmt::format("{}", fmt::join(months_, ", "))));
}

Snapshot StoredRun::snapshot(int month, Detail detail) const {
  const auto found = snapshots_.find(month);
  if (found == snapshots_.end()) {
    throw DataError(
        fmt::format("there is no snapshot of month {}; to keep every month's, run with --set "
                    "checkpoints.keep=all",
                    month));
  }
  return read_snapshot(found->second, detail);
}

Snapshot StoredRun::snapshot_for_vectors(int month, const std::string& model) const {
  Snapshot light = snapshot(month, Detail::kVectors);
  const std::vector<ModelNetwork>& measured = light.measurement.networks;
  const bool has_them =
      light.measurement.key == variant_.settings.key(kMeasuring) &&
      (model.empty() || std::any_of(measured.begin(), measured.end(),
                                    [&](const auto& one) { return one.model == model; }));
  return has_them ? std::move(light) : snapshot(month);  // a model may need the counts
}

Vectors StoredRun::require_vectors(const std::string& model, Snapshot& snapshot) const {
  const auto kind = vector_model(model);
  Vectors found = vectors(*kind, snapshot);
  if (!found || found->rows() != snapshot.learner.vocabulary.admitted.size())
    throw DataError(
        fmt::format("{} has no vectors at month {}", kind->name(), snapshot.learner.month));
  return found;
}

std::optional<Record> StoredRun::record(int month) {
  if (!files_) return std::nullopt;
  if (!recorder_) recorder_.emplace(variant_.settings, cache_.of(variant_.settings));
  const fs::path path = files_->record(month, recorder_->key(month));
  return has_record(path) ? std::optional(read_record(path, false)) : std::nullopt;
}

Frequencies StoredRun::frequencies(const WordTallies& tallies) {
  const std::vector<std::string> tracked = materials().tracked();
  Frequencies frequencies;
  for (WordId id = 0; id < tallies.words.size(); ++id) {
    if (std::binary_search(tracked.begin(), tracked.end(), tallies.words[id])) {
      frequencies[tallies.words[id]] = tallies.frequency[id];
    }
  }
  return frequencies;
}

std::vector<ScoredWord> StoredRun::scored_words(const WordTallies& tallies) {
  const Materials& materials = this->materials();
  std::vector<ScoredWord> words;
  for (const ScoredWord& scored : lexigrow::scored_words(
           match_items(materials.norms, materials.rules, frequencies(tallies)))) {
    for (const std::string& word : scored.words) words.emplace_back(scored).word = word;
  }
  std::stable_sort(words.begin(), words.end(),
                   [](const ScoredWord& a, const ScoredWord& b) { return a.word < b.word; });
  return words;
}

std::optional<std::string> StoredRun::word_for(const std::string& spoken) {
  if (dictionary_ == nullptr) dictionary_ = &cache_.dictionary(variant_.settings);
  return dictionary_->word_for(spoken, part_of_speech::kAny);
}

}  // namespace lexigrow
