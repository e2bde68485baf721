#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text_table.h"
#include "sim/query/stored_run.h"

namespace lexigrow {

/// What `inspect` shows, as text or as JSON.
struct View {
  bool synthetic = false;
  std::vector<std::pair<std::string, Cell>> facts;
  /// Each with its key in the JSON, where it is a list of objects.
  std::vector<std::pair<std::string, TextTable>> tables;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;
};

// `folder` is where the run's tables are. These throw DataError or UsageError.

View run_view(StoredRun& run, const std::filesystem::path& folder);
View month_view(StoredRun& run, const std::filesystem::path& folder, int month);
View change_view(StoredRun& run, const std::filesystem::path& folder, int from, int to);
/// With `to`, also the neighbours then, and which of them are new.
View word_view(StoredRun& run, const std::string& word, int month, std::optional<int> to);
/// One child's words, and up to `most_ranked` others that the child is likeliest to know.
View form_view(StoredRun& run, const std::string& id, int month, std::size_t most_ranked,
               int threads);

}  // namespace lexigrow
