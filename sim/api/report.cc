#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <set>

#include "base/error.h"
#include "base/log.h"
#include "base/log_file.h"
#include "base/paths.h"
#include "io/byte_source.h"
#include "sim/api/publish.h"
#include "sim/api/readers.h"
#include "sim/resume/resume.h"
#include "sim/study/run_tables.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

bool has_edited_norms(const Manifest& stored) {
  for (const Variant& variant : stored.plan.scenario.variants) {
    for (const std::string& path : variant.settings.norms.paths) {
      const auto known = stored.inputs.find(path);
      if (known != stored.inputs.end() && fs::is_regular_file(path) &&
          digest_of_source(open_file(path)) != known->second)
        return true;
    }
  }
  return false;
}

/// A stored run with new settings applied.
struct Part {
  Part(const fs::path& path, const ReportOptions& options)
      : folder(path), stored(read_manifest(path)), manifest(stored) {
    const bool rereads = has_override(options.overrides, "norms.path") || has_edited_norms(stored);
    cache.use_copies_in(folder, rereads ? Copies::kOfLostFiles : Copies::kOfNorms);
    for (const auto& assignment : options.overrides) {
      if (is_listed(stored.plan.scenario.varied, assignment.first)) {
        throw UsageError(assignment.first +
                         " is what this run's variants differ in, so it cannot be replaced");
      }
    }
    for (Variant& variant : manifest.plan.scenario.variants)
      apply_to_stored(options.overrides, variant.settings, options.base);
    for (const IdleSetting& idle : manifest.plan.scenario.common().idle()) {
      if (has_override(options.overrides, idle.key)) log::warn(idle.message());
    }
    note_materials(manifest, cache);
    manifest.trained_with = trained_with(stored, folder);
  }

  fs::path folder;
  Manifest stored;
  Manifest manifest;
  MaterialsCache cache;
};

using Parts = std::deque<Part>;

std::multiset<std::string> digests(const Manifest& manifest) {
  std::multiset<std::string> values;
  for (const auto& entry : manifest.inputs) values.insert(entry.second);
  return values;
}

/// Paths may differ between machines; the digests say whether the files do.
void require_sibling(const Part& first, const Part& other) {
  std::string difference = first_difference(
      first.stored.plan, other.stored.plan, kResultStages,
      {"corpus.paths", "norms.path", "intervention.add", "norms.matches", "analysis.covariates"});
  if (difference.empty() && digests(first.stored) != digests(other.stored))
    difference = "its corpus or norms differ";
  if (other.stored.shard.count != first.stored.shard.count) {
    difference = fmt::format("it is one of {} shards, not of {}", other.stored.shard.count,
                             first.stored.shard.count);
  }
  if (!difference.empty()) {
    throw DataError(fmt::format("{} is from another scenario than {}: {}", other.folder.string(),
                                first.folder.string(), difference));
  }
  if (other.stored.arithmetic() != first.stored.arithmetic()) {
    log::warn(
        fmt::format("{} ran with {} and {} with {}, so the last digits may differ from one run's; "
                    "--simd fixes the choice",
                    other.folder.string(), other.stored.arithmetic(), first.folder.string(),
                    first.stored.arithmetic()));
  }
}

void require_all_shards(const Parts& parts) {
  const int count = parts.front().stored.shard.count;
  std::map<int, const Part*> by_index;
  for (const Part& part : parts) {
    require_sibling(parts.front(), part);
    const auto [known, is_new] = by_index.emplace(part.stored.shard.index, &part);
    if (!is_new) {
      throw DataError(fmt::format("{} and {} are both shard {}/{}", known->second->folder.string(),
                                  part.folder.string(), known->first, count));
    }
  }
  std::vector<std::string> missing;
  for (int index = 1; index <= count; ++index) {
    if (!by_index.contains(index)) {
      missing.push_back(fmt::format("{}/{} is missing", index, count));
    } else if (count > 1 && !by_index[index]->stored.finished) {
      missing.push_back(fmt::format("{}/{} in {} has not finished", index, count,
                                    by_index[index]->folder.string()));
    }
  }
  if (!missing.empty())
    throw DataError(fmt::format("cannot merge: shard {}", fmt::join(missing, "; shard ")));
}

using Intent = ResultsFolder::Intent;

/// For results that go to a folder of their own.
fs::path claim(ResultsFolder& out, Manifest& manifest, const Parts& parts, bool overwrite) {
  std::vector<std::string> inputs;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    for (std::string& path : parts[i].manifest.plan.scenario.input_paths())
      inputs.push_back(std::move(path));
  }
  out.check(overwrite ? Intent::kReplace : Intent::kCreate, manifest.plan.scenario, inputs);
  return out.begin(manifest.plan.scenario);
}

Outcome publish_run(Part& part, const fs::path& place, ResultsFolder& out, int threads) {
  note_materials(part.manifest, part.cache);  // the matches may have been given a copy
  const Study study = study_of(place, part.manifest, part.cache);
  part.cache.store_copies(out.staging());
  return publish(study, part.manifest, out, threads);
}

Outcome rebuild(const ReportOptions& options) {
  ResultsFolder folder(options.folders.front(), table_file_names());
  Parts parts;
  Part& part = parts.emplace_back(folder.path(), options);
  require_all_shards(parts);
  folder.check(Intent::kUpdate, part.manifest.plan.scenario);
  return publish_run(part, folder.begin(part.manifest.plan.scenario), folder, options.threads);
}

/// The result is a run's folder like any other.
Outcome merge(Parts& parts, ResultsFolder& out, const ReportOptions& options) {
  require_all_shards(parts);
  Manifest& manifest = parts.front().manifest;
  const fs::path place = claim(out, manifest, parts, options.overwrite);
  out.copy_matches_from(parts.front().folder, manifest.plan.scenario);
  manifest.shard = {};
  manifest.first_months.clear();
  manifest.seconds.clear();
  out.announce(manifest);
  for (const Part& part : parts) {
    add_seconds(manifest.seconds, part.stored.seconds);
    for (const Run& run : manifest.plan.runs) {
      if (part.stored.shard.has(run))
        RunFiles(place, manifest.plan, run).copy_from(RunFiles(part.folder, manifest.plan, run));
    }
    copy_shared_records(part.folder, place);
  }
  return publish_run(parts.front(), place, out, options.threads);
}

/// See Compared.
std::set<std::string> sources_of(const Manifest& manifest) {
  const Settings& settings = manifest.plan.scenario.common();
  std::set<std::string> found;
  for (const auto* paths : {&settings.corpus.paths, &settings.norms.paths}) {
    for (const std::string& path : *paths)
      found.insert(manifest.inputs.contains(path) ? manifest.inputs.at(path) : path);
  }
  if (settings.synthetic.tokens > 0) found.insert(std::to_string(settings.synthetic.seed));
  return found;
}

Outcome compare_runs(Parts& parts, ResultsFolder& out, const ReportOptions& options) {
  std::vector<std::string> paths;
  for (const Part& part : parts) paths.push_back(fs::canonical(part.folder));
  if (std::set(paths.begin(), paths.end()).size() < paths.size())
    throw UsageError("a folder is given twice");
  std::vector<Compared> compared;
  for (Part& part : parts) {
    compared.push_back({study_of(part.folder, part.manifest, part.cache),
                        shortest_name(paths[compared.size()], paths), sources_of(part.manifest)});
  }
  Manifest manifest = parts.front().manifest;
  claim(out, manifest, parts, options.overwrite);
  manifest.compared = options.folders;
  manifest.seconds.clear();
  return publish(compare(compared), manifest, out, options.threads);
}

Outcome report_on(ReportOptions options) {
  for (std::string& folder : options.folders) folder = options.base / folder;
  if (!options.out.empty()) options.out = options.base / options.out;
  const std::vector<std::string>& folders = options.folders;
  const auto is_out = [&](const std::string& folder) { return is_same_file(folder, options.out); };
  if (folders.size() == 1 && (options.out.empty() || is_out(folders.front()))) {
    return rebuild(options);
  }
  std::vector<FolderLock> locks;
  Parts parts;
  for (const std::string& folder : folders) {
    locks.emplace_back(folder, FolderLock::kReadOnly);
    parts.emplace_back(folder, options);
  }
  const bool compares = parts.size() > 1 &&
                        std::all_of(parts.begin(), parts.end(),
                                    [](const Part& part) { return part.stored.shard.count == 1; });
  const fs::path path =
      !options.out.empty() ? options.out : options.base / (compares ? "comparison" : "merged");
  for (const std::string& folder : folders) {
    if (is_same_file(folder, path))
      throw UsageError("--out must not be one of the folders that are read");
  }
  ResultsFolder out(path, table_file_names());
  return compares ? compare_runs(parts, out, options) : merge(parts, out, options);
}

}  // namespace

Outcome report(const ReportOptions& given, Observer& observer) {
  return with_log_file(observer, [&] { return report_on(given); });
}

std::unique_ptr<StoredRun> open(const fs::path& path, const RunChoice& choice,
                                const std::vector<Assignment>& overrides) {
  auto stored = std::make_unique<StoredRun>(path, choice);
  if (!overrides.empty()) apply_to_stored(overrides, stored->settings(), {});
  return stored;
}

}  // namespace lexigrow
