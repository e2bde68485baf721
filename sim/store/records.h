#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "replay/corpus.h"
#include "sim/norms/dictionary.h"
#include "sim/store/snapshot.h"

/// Records are what the tables are built from. They are small, so they are kept for every
/// checkpoint, and a resumed, merged or rebuilt run gives the same tables by construction.
namespace lexigrow {

/// Marks a run as finished.
struct RunSummary {
  std::vector<std::int32_t> months;
  std::vector<std::string> admitted;  ///< by Row
  std::vector<Exclusion> excluded;
  /// The utterances that `replay.share` drew from, by month; empty in a run of release 0.1.0.
  std::vector<std::uint64_t> offered;
  std::vector<std::uint64_t> selected;  ///< the same, before `replay.child` chose among them
  std::vector<std::string> childes;     ///< the corpora that are known to be from CHILDES, sorted
  std::vector<std::string> names;       ///< see Lexicon::names(); none before release 0.3.0
};

// Writing is atomic. All of these throw DataError.

void write_record(const std::filesystem::path& path, const Record& record);
/// For a record whose other measures and networks are in the part that several runs share, which
/// is a record at shared_record_beside(`path`, `shared`). `models` gives the order of all the
/// networks.
void write_own_part(const std::filesystem::path& path, const Record& own, const std::string& shared,
                    const std::vector<std::string>& models);
/// Whether a record's file is there, and its shared part if it has one.
bool has_record(const std::filesystem::path& path);
/// Without `with_networks`, it has only the totals and the measures.
Record read_record(const std::filesystem::path& path, bool with_networks = true);

void write_summary(const std::filesystem::path& path, const RunSummary& summary);
RunSummary read_summary(const std::filesystem::path& path);

void write_stored_norms(const std::filesystem::path& path, const Norms& norms);
Norms read_stored_norms(const std::filesystem::path& path);

void write_stored_file(const std::filesystem::path& path, const std::string& bytes);
std::string read_stored_file(const std::filesystem::path& path);

void write_dictionary(const std::filesystem::path& path, const Dictionary& dictionary);
Dictionary read_dictionary(const std::filesystem::path& path);

}  // namespace lexigrow
