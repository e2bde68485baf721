#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "base/error.h"
#include "io/byte_source.h"
#include "sim/api/lexigrow.h"
#include "sim/store/file_names.h"
#include "sim/store/manifest.h"
#include "sim/study/run_tables.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

std::string unfinished_advice(const fs::path& folder) {
  return folder.string() +
         " holds a run that has not finished, so its tables may be of an earlier one; repeat its "
         "command with --resume, or resume=True";
}

/// The run's own file of about this name. It has another if the user had a file of that name.
std::optional<std::string> read_own_file(const fs::path& folder, const fs::path& name) {
  const Ledger ledger = read_ledger(folder);
  for (const auto& entry : ledger) {
    const fs::path file = folder / entry.first;
    if (entry.first.starts_with(name.stem().native()) && fs::exists(file) &&
        is_in_ledger(ledger, folder, entry.first))
      return read_all(open_plain(file), file);
  }
  return std::nullopt;
}

/// Null if the data package has no such table.
nlohmann::json fields_in(const std::string& package, const std::string& table) {
  const nlohmann::json described = nlohmann::json::parse(package);
  for (const nlohmann::json& resource : described.at("resources")) {
    if (resource.at("name") == table) return resource.at("schema").at("fields");
  }
  return nullptr;
}

}  // namespace

std::string stored_summary(const fs::path& folder) {
  if (!has_manifest(folder)) read_manifest(folder);  // which says why
  if (!is_finished(folder)) return unfinished_advice(folder) + ".\n";
  return read_own_file(folder, kFindingsFile).value_or("");
}

std::string stored_columns(const fs::path& folder, const std::string& table, Observer& observer) {
  nlohmann::json fields = fields_in(describe_package(all_tables(), true), table);
  if (fields.is_null()) {
    std::set<std::string> names;
    for (const TableSpec* known : all_tables()) names.insert(known->name);
    throw UsageError(
        fmt::format("there is no table '{}'; there are {}", table, fmt::join(names, ", ")));
  }
  const std::string file = table + ".csv";
  if (!has_manifest(folder)) read_manifest(folder);
  if (!is_finished(folder)) throw DataError(unfinished_advice(folder));
  if (!fs::exists(folder / file))
    throw DataError((folder / file).string() + " is missing; make it with lexigrow report");
  if (!is_in_ledger(read_ledger(folder), folder, file)) {
    observer.say(Severity::kWarning,
                 fmt::format("{} is not as this run wrote it: it has been edited or replaced",
                             (folder / file).string()));
  }
  // A folder from before release 0.3.0 has no data package.
  if (const auto package = read_own_file(folder, "datapackage.json"))
    fields = fields_in(*package, table);
  return fields.dump() + "\n";
}

}  // namespace lexigrow
