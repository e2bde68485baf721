#include "sim/norms/norms.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.h"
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

Norms read_norms(const NormsOptions& options, PipeMemory* pipes) {
  Norms norms;
  for (const std::string& path : options.paths) {
    const std::size_t before = norms.items.size();
    const Digester digester;
    read_norms_table(
        TableReader(LineReader(digester.watch(open_file(path, pipes)), path, options.encoding)),
        options, norms);
    norms.digests[path] = digester.digest();
    if (norms.items.size() == before) {
      throw DataError(path + " has no items: there is no row of a word under its header");
    }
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
    norms.notes.push_back(fmt::format(
        "{} items have no age, or responses at fewer than two ages, and are left out", missing));
  }
  return norms;
}

}  // namespace lexigrow
