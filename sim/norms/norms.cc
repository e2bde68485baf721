#include "sim/norms/norms.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/vectors.h"
#include "sim/norms/form_categories.h"
#include "sim/norms/norms_table.h"

namespace lexigrow {

std::vector<std::string> words_of(const Item& item) {
  std::vector<std::string> words;
  for (const Spelling& spelling : item.spellings) {
    if (spelling.kind == Spelling::Kind::kPiece || spelling.kind == Spelling::Kind::kGuess)
      continue;
    words.push_back(spelling.word);
    if (!item.is_word) words.push_back(spelling.heard_as);
  }
  return words;
}

std::vector<std::string> Norms::words_of(std::string_view lexical_class) const {
  std::set<std::string> words;
  for (const Item& item : items) {
    if (item.lexical_class != lexical_class) continue;
    for (std::string& word : lexigrow::words_of(item)) words.insert(std::move(word));
  }
  return {words.begin(), words.end()};
}

namespace {

Norms combine_files(std::vector<NormsFile> files, const NormsOptions& options) {
  lend_categories(files);
  Norms norms;
  for (NormsFile& file : files) {
    for (const auto& forms : file.forms) {
      for (std::uint32_t& item : forms->items) item += norms.items.size();
    }
    move_to_end(file.forms, norms.forms);
    move_to_end(file.items, norms.items);
    move_to_end(file.notes, norms.notes);
    norms.synthetic = norms.synthetic || file.synthetic;
    norms.source += (norms.source.empty() ? "" : " ") + file.source;
    norms.digests.merge(file.digests);
  }
  const auto with_status = [&](const char* status) {
    return std::count_if(norms.items.begin(), norms.items.end(),
                         [&](const Item& item) { return item.status == status; });
  };
  const auto early = with_status(item_status::kAlwaysAbove);
  const auto late = with_status(item_status::kNeverReached);
  if (early + late > 0) {
    norms.notes.push_back(
        fmt::format("{} of {} items are censored ({} known at the youngest age, {} not known by "
                    "the oldest) and "
                    "are {}",
                    early + late, norms.items.size(), early, late,
                    options.censored == NormsOptions::Censored::kClamp
                        ? "clamped to those ages"
                        : "left out; norms.censored=clamp keeps them"));
  }
  if (const auto missing = with_status(item_status::kMissing)) {
    norms.notes.push_back(
        fmt::format("{} items have no age of acquisition, or responses at fewer than two ages, and "
                    "are left out",
                    missing));
  }
  return norms;
}

}  // namespace

std::vector<Norms> read_norms(std::span<const NormsOptions> options, PipeMemory* pipes) {
  const NormsOptions& common = options.front();
  ColumnNames unfound = common.columns;
  std::vector<std::vector<NormsFile>> files(options.size());
  std::set<std::string> columns;
  for (const std::string& path : common.paths) {
    const Digester digester;
    TableReader table(LineReader(digester.watch(open_file(path, pipes)), path, common.encoding),
                      common.columns);
    std::vector<NormsFile> read = read_norms_table(table, options);
    table.erase_found(unfound);
    columns.insert(table.columns().begin(), table.columns().end());
    for (std::size_t i = 0; i < options.size(); ++i)
      files[i].emplace_back(std::move(read[i])).digests[path] = digester.digest();
  }
  refuse_unfound(unfound, "norms.columns");
  std::vector<Norms> all;
  for (std::size_t i = 0; i < options.size(); ++i) {
    for (const auto& entry : options[i].where) {
      if (!columns.contains(column_name(entry.first)))
        throw DataError(
            fmt::format("norms.where names the column {}, which the norms lack", entry.first));
    }
    all.push_back(combine_files(std::move(files[i]), options[i]));
  }
  return all;
}

}  // namespace lexigrow
