#include "sim/query/look_up.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/suggest.h"
#include "model/cosines.h"

namespace lexigrow {
namespace {

Identity identify(const std::string& word, const WordTallies& tallies) {
  const auto found = std::find(tallies.words.begin(), tallies.words.end(), word);
  if (found != tallies.words.end()) {
    const auto id = static_cast<WordId>(found - tallies.words.begin());
    return {word, id, tallies.rows()[id]};
  }
  std::vector<WordId> ids(tallies.words.size());
  std::iota(ids.begin(), ids.end(), 0);
  std::stable_sort(ids.begin(), ids.end(),
                   [&](WordId a, WordId b) { return tallies.frequency[a] > tallies.frequency[b]; });
  std::vector<std::string> by_frequency(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) by_frequency[i] = tallies.words[ids[i]];
  const auto near = suggest(word, by_frequency, 6, 2);
  throw DataError(
      fmt::format("'{}' is never heard in this run{}", word,
                  near.empty() ? "" : fmt::format("; did you mean {}?", fmt::join(near, ", "))));
}

Identity find_admitted(StoredRun& run, const std::string& typed, const WordTallies& tallies) {
  for (Row row = 0; row < tallies.admitted.size(); ++row) {
    if (tallies.words[tallies.admitted[row]] == typed) return {typed, tallies.admitted[row], row};
  }
  const Snapshot last = run.snapshot(run.snapshots().rbegin()->first, Detail::kWords);
  const LookedUp found = look_up(run, typed, last.learner.vocabulary);
  return found.who.row != kNotAdmitted ? found.who
                                       : look_up(run, found.usual, last.learner.vocabulary).who;
}

}  // namespace

Neighbours neighbours_of(StoredRun& run, const std::string& typed, std::optional<int> month,
                         const std::string& model, std::size_t count) {
  Snapshot snapshot = run.snapshot_for_vectors(run.checkpoint(month), model);
  const WordTallies& tallies = snapshot.learner.vocabulary;
  const Identity who = find_admitted(run, typed, tallies);
  if (who.row >= tallies.admitted.size()) {
    throw DataError(fmt::format(
        "'{}' is not admitted by month {}: it is heard fewer than learner.min_count times",
        who.word, snapshot.learner.month));
  }
  Neighbours found{who.word, snapshot.synthetic};
  const Vectors vectors = run.require_vectors(model, snapshot);
  for (const Neighbour& near : nearest_words(*vectors, who.row, std::min(count, vectors->rows()))) {
    const WordId id = tallies.admitted[near.row];
    found.rows.emplace_back(tallies.words[id], near.cosine, tallies.frequency[id]);
  }
  return found;
}

std::string as_spelled(const std::string& typed,
                       const std::function<bool(const std::string&)>& is_heard) {
  std::string word = normalise(trim(typed));
  if (!is_heard(word)) word = replace_all(word, "’", "'");
  if (!is_heard(word)) std::erase(word, ' ');
  return word;
}

LookedUp look_up(StoredRun& run, const std::string& typed, const WordTallies& tallies) {
  const auto frequency = [&](std::string_view word) {
    const auto found = std::find(tallies.words.begin(), tallies.words.end(), word);
    return found == tallies.words.end() ? 0 : tallies.frequency[found - tallies.words.begin()];
  };
  const auto is_heard = [&](const std::string& word) { return frequency(word) > 0; };
  const std::string asked = as_spelled(typed, is_heard);
  std::string usual = run.word_for(asked).value_or(asked);
  for (const std::string_view spelling : split(asked, '/')) {
    if (!is_heard(asked) && frequency(spelling) > frequency(usual)) usual = spelling;
  }
  return {identify(is_heard(asked) ? asked : usual, tallies), asked, usual};
}

}  // namespace lexigrow
