#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "replay/error.h"
#include "sim/cli/results_folder.h"
#include "sim/output/log.h"
#include "sim/scenario/usage_error.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

/// A stored run with the command line's settings applied.
struct Part {
  Part(const fs::path& path, const Arguments& arguments)
      : folder(path), stored(read_manifest(path)), manifest(stored) {
    if (arguments.norms.empty()) yardsticks.use_copies_in(folder);
    for (const auto& assignment : arguments.overrides()) {
      if (is_listed(stored.plan.scenario.varied, assignment.first)) {
        throw UsageError(assignment.first +
                         " is what this run's variants differ in, so it cannot be replaced");
      }
    }
    for (Variant& variant : manifest.plan.scenario.variants)
      apply_to_stored(arguments, variant.settings);
    note_norms(manifest, yardsticks);
  }

  fs::path folder;
  Manifest stored;
  Manifest manifest;
  Yardsticks yardsticks;
};

using Parts = std::deque<Part>;

std::multiset<std::string> digests(const Manifest& manifest) {
  std::multiset<std::string> values;
  for (const auto& entry : manifest.inputs) values.insert(entry.second);
  return values;
}

/// Paths may differ between machines; the digests say whether the files do.
void require_sibling(const Part& first, const Part& other) {
  std::string difference = first_difference(first.stored.plan, other.stored.plan, Stage::kScoring,
                                            {"corpus.paths", "norms.path", "intervention.add"});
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
  if (other.stored.instruction_set != first.stored.instruction_set) {
    log::warn(
        fmt::format("{} ran on {} and {} on {}, so the last digits may differ from one run's; "
                    "--simd fixes the choice",
                    other.folder.string(), other.stored.instruction_set, first.folder.string(),
                    first.stored.instruction_set));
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

FolderLock claim(const fs::path& out, const Parts& parts, bool overwrite) {
  for (const Part& part : parts) {
    std::error_code absent;
    if (fs::equivalent(out, part.folder, absent))
      throw UsageError("--out must not be one of the folders that are read");
  }
  if (!overwrite) require_unused(out, "replace it using --overwrite, or choose another --out");
  FolderLock lock(out);
  clear_results(out);
  return lock;
}

void rebuild(Part& part, const Arguments& arguments) {
  const FolderLock lock(part.folder);
  const Study study = study_of(part.folder, part.manifest.plan, part.yardsticks);
  if (!arguments.overwrite)
    protect_edited_matches(part.folder, part.stored, part.manifest.plan.scenario.common());
  part.yardsticks.store_copies(part.folder);
  publish(study, part.manifest, part.folder, arguments.threads);
}

/// The result is a run's folder like any other.
void merge(Parts& parts, const fs::path& out, const Arguments& arguments) {
  require_all_shards(parts);
  const FolderLock lock = claim(out, parts, arguments.overwrite);
  Manifest manifest = parts.front().manifest;
  manifest.shard = {};
  manifest.seconds.clear();
  manifest.finished = false;
  write_manifest(out, manifest);
  for (const Part& part : parts) {
    add_seconds(manifest.seconds, part.stored.seconds);
    for (const Run& run : manifest.plan.runs) {
      if (part.stored.shard.has(run))
        RunFiles(out, manifest.plan, run).copy_from(RunFiles(part.folder, manifest.plan, run));
    }
  }
  parts.front().yardsticks.store_copies(out);
  publish(study_of(out, manifest.plan, parts.front().yardsticks), manifest, out, arguments.threads);
}

void compare_runs(Parts& parts, const fs::path& out, const Arguments& arguments) {
  std::vector<Study> studies;
  std::vector<std::string> labels;
  for (Part& part : parts) {
    studies.push_back(study_of(part.folder, part.manifest.plan, part.yardsticks));
    labels.push_back(fs::canonical(part.folder).filename());
  }
  if (std::set(labels.begin(), labels.end()).size() < labels.size()) labels = arguments.folders;
  if (std::set(labels.begin(), labels.end()).size() < labels.size())
    throw UsageError("a folder is given twice");
  const FolderLock lock = claim(out, parts, arguments.overwrite);
  Manifest manifest = parts.front().manifest;
  manifest.compared = arguments.folders;
  manifest.seconds.clear();
  publish(compare(studies, labels), manifest, out, arguments.threads);
}

}  // namespace

void report_command(const Arguments& arguments) {
  Parts parts;
  for (const std::string& folder : arguments.folders) parts.emplace_back(folder, arguments);
  const bool sharded = std::any_of(parts.begin(), parts.end(),
                                   [](const Part& part) { return part.stored.shard.count > 1; });
  const auto out_or = [&](const char* usual) {
    return fs::path(arguments.out.empty() ? usual : arguments.out);
  };
  if (!sharded && parts.size() > 1) return compare_runs(parts, out_or("comparison"), arguments);
  std::error_code absent;
  if (!sharded &&
      (arguments.out.empty() || fs::equivalent(arguments.out, parts.front().folder, absent))) {
    return rebuild(parts.front(), arguments);
  }
  merge(parts, out_or("merged"), arguments);
}

}  // namespace lexigrow
