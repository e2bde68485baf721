#include "model/cooccurrence.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "model/stopwatch.h"

namespace lexigrow {

void Cooccurrence::merge_if_due(std::size_t words) {
  // A merge costs as much as the matrix is large, so the buffer grows with it.
  constexpr std::size_t kLeastPending = std::size_t{1} << 21;
  if (pending_.size() >= std::max(kLeastPending, merged_->columns.size())) merged_ = merge(words);
}

void Cooccurrence::decay(std::size_t words, double factor) {
  const std::shared_ptr<Counts> next = merge(words);
  for (double& count : next->values) count *= factor;
  merged_ = next;
}

std::shared_ptr<const Counts> Cooccurrence::counts(std::size_t words) {
  if (!pending_.empty() || merged_->rows() != words) merged_ = merge(words);
  return merged_;
}

std::shared_ptr<Counts> Cooccurrence::merge(std::size_t words) {
  const Stopwatch watch(seconds_);
  std::vector<std::size_t> ends(words + 1);
  for (const Pair& pair : pending_) ++ends[pair.word + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  contexts_by_word_.resize(pending_.size());
  for (const Pair& pair : pending_) contexts_by_word_[ends[pair.word]++] = pair.context;

  const Counts& old = *merged_;
  auto next = std::make_shared<Counts>();
  next->reserve(old.columns.size() + pending_.size());
  std::vector<std::uint32_t> added(words);
  std::vector<WordId> fresh;  // contexts that this row's old entries lack
  std::vector<WordId> touched(words + 1);
  for (std::size_t word = 0, at = 0; word < words; ++word) {
    std::size_t distinct = 0;
    for (; at < ends[word]; ++at) {
      const WordId context = contexts_by_word_[at];
      touched[distinct] = context;
      distinct += added[context]++ == 0 ? 1 : 0;
    }
    const std::size_t first = word < old.rows() ? old.starts[word] : 0;
    const std::size_t length = word < old.rows() ? old.starts[word + 1] - first : 0;
    const std::size_t start = next->columns.size();
    next->columns.insert(next->columns.end(), old.columns.begin() + first,
                         old.columns.begin() + first + length);
    next->values.insert(next->values.end(), old.values.begin() + first,
                        old.values.begin() + first + length);
    if (distinct > 0) {
      for (std::size_t i = start; i < start + length; ++i) {
        next->values[i] += std::exchange(added[next->columns[i]], 0);
      }
      fresh.clear();
      std::copy_if(touched.begin(), touched.begin() + distinct, std::back_inserter(fresh),
                   [&](WordId context) { return added[context] > 0; });
      std::sort(fresh.rbegin(), fresh.rend());
      // Merge the fresh contexts in from the back.
      std::size_t from = start + length;
      std::size_t to = from + fresh.size();
      next->columns.resize(to);
      next->values.resize(to);
      for (const WordId context : fresh) {
        for (; from > start && next->columns[from - 1] > context; --from, --to) {
          next->columns[to - 1] = next->columns[from - 1];
          next->values[to - 1] = next->values[from - 1];
        }
        next->columns[--to] = context;
        next->values[to] = std::exchange(added[context], 0);
      }
    }
    next->end_row();
  }
  pending_.clear();
  return next;
}

Counts restrict_counts(const Counts& counts, std::span<const WordId> words) {
  std::vector<Row> places(counts.rows(), kNotAdmitted);
  for (Row place = 0; place < words.size(); ++place) places[words[place]] = place;
  Counts result;
  for (const WordId word : words) {
    counts.for_each(word, [&](WordId context, double count) {
      if (places[context] != kNotAdmitted) result.add(places[context], count);
    });
    result.end_row();
  }
  return result;
}

std::vector<std::int32_t> contextual_diversity(const Counts& counts, const WordTallies& tallies) {
  const std::vector<Row> rows = tallies.rows();
  std::vector<std::int32_t> diversity(tallies.admitted.size());
  for (Row row = 0; row < diversity.size(); ++row) {
    std::int32_t met = 0;
    counts.for_each(tallies.admitted[row], [&](WordId context, double count) {
      met +=
          static_cast<int>(rows[context] != kNotAdmitted) & static_cast<int>(count >= kRemembered);
    });
    diversity[row] = met;
  }
  return diversity;
}

}  // namespace lexigrow
