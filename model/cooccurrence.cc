#include "model/cooccurrence.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/stopwatch.h"

namespace lexigrow {
namespace {

/// Counts the contexts of one word at a time, in a dense array that it leaves clear.
class RowTally {
 public:
  explicit RowTally(std::size_t words) : counts_(words), touched_(words + 1) {}

  void count(std::span<const WordId> contexts) {
    distinct_ = 0;
    for (const WordId context : contexts) {
      touched_[distinct_] = context;
      distinct_ += counts_[context]++ == 0 ? 1 : 0;
    }
  }

  /// Adds them to the row that starts at `start` and is open at the end of `matrix`.
  void add_to(Counts& matrix, std::size_t start) {
    if (distinct_ == 0) return;
    for (std::size_t i = start; i < matrix.columns.size(); ++i) {
      matrix.values[i] += std::exchange(counts_[matrix.columns[i]], 0);
    }
    insert_rest(matrix, start);
  }

 private:
  /// Merges in the contexts that the row lacks, from the back.
  void insert_rest(Counts& matrix, std::size_t start) {
    fresh_.clear();
    std::copy_if(touched_.begin(), touched_.begin() + distinct_, std::back_inserter(fresh_),
                 [&](WordId context) { return counts_[context] > 0; });
    std::sort(fresh_.rbegin(), fresh_.rend());
    std::size_t from = matrix.columns.size();
    std::size_t to = from + fresh_.size();
    matrix.columns.resize(to);
    matrix.values.resize(to);
    for (const WordId context : fresh_) {
      for (; from > start && matrix.columns[from - 1] > context; --from, --to) {
        matrix.columns[to - 1] = matrix.columns[from - 1];
        matrix.values[to - 1] = matrix.values[from - 1];
      }
      matrix.columns[--to] = context;
      matrix.values[to] = std::exchange(counts_[context], 0);
    }
  }

  std::vector<std::uint32_t> counts_;
  std::vector<WordId> touched_;
  std::size_t distinct_ = 0;
  std::vector<WordId> fresh_;
};

void copy_row(const Counts& from, std::size_t row, Counts& to) {
  if (row >= from.rows()) return;
  to.columns.insert(to.columns.end(), from.columns.begin() + from.starts[row],
                    from.columns.begin() + from.starts[row + 1]);
  to.values.insert(to.values.end(), from.values.begin() + from.starts[row],
                   from.values.begin() + from.starts[row + 1]);
}

}  // namespace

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

std::vector<std::size_t> Cooccurrence::group_pending(std::size_t words) {
  std::vector<std::size_t> ends(words + 1);
  for (const Pair& pair : pending_) ++ends[pair.word + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  contexts_by_word_.resize(pending_.size());
  for (const Pair& pair : pending_) contexts_by_word_[ends[pair.word]++] = pair.context;
  return ends;
}

std::shared_ptr<Counts> Cooccurrence::merge(std::size_t words) {
  const Stopwatch watch(seconds_);
  const std::vector<std::size_t> ends = group_pending(words);
  auto next = std::make_shared<Counts>();
  next->reserve(merged_->columns.size() + pending_.size());
  RowTally tally(words);
  for (std::size_t word = 0, at = 0; word < words; at = ends[word++]) {
    tally.count(std::span(contexts_by_word_).subspan(at, ends[word] - at));
    copy_row(*merged_, word, *next);
    tally.add_to(*next, next->starts.back());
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
