#include "base/suggest.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lexigrow {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbouring bytes.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string> suggest(std::string_view typed, const std::vector<std::string>& known,
                                 std::size_t count, std::size_t most_edits) {
  std::vector<std::pair<std::size_t, std::size_t>> near;
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (std::max(typed.size(), known[i].size()) - std::min(typed.size(), known[i].size()) >
        most_edits) {
      continue;
    }
    const std::size_t edits = edit_distance(typed, known[i]);
    if (edits <= most_edits) near.emplace_back(edits, i);
  }
  std::sort(near.begin(), near.end());
  std::vector<std::string> result(std::min(count, near.size()));
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = known[near[i].second];
  return result;
}

}  // namespace lexigrow
