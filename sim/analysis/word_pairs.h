#pragma once

#include <Eigen/Core>
#include <vector>

#include "base/pool.h"
#include "sim/analysis/residuals.h"
#include "sim/statistics/correlation.h"

namespace lexigrow {

/// How far the pairs of words that are near in a learner's space are those that are learnt
/// together.
struct Together {
  std::size_t words = 0;
  std::size_t pairs = 0;
  Interval r;  ///< over words and over children
  double p = kUndefined;
  double reliability = kUndefined;
  std::vector<double> left_out;  ///< r without each word of the list, to a first approximation
  /// Each pair's place, with its cosine and its correlation beyond the controls, in standard units.
  std::vector<std::tuple<std::size_t, double, double>> points;
};

/// The pairs of words within each category of a list's checklists, with how far each pair's
/// residuals correlate over children. docs/method.md has the method.
class WordPairs {
 public:
  struct Pair {
    std::int32_t first;  ///< of the list
    std::int32_t second;
    std::int32_t group;  ///< its category on its checklist; a group's pairs are adjacent
    float distance;      ///< on the form, in items
    std::array<float, 2> difficulties;
    float correlation;
    std::array<float, 2> halves;  ///< the correlation in each half of the children
    /// How far the correlation falls without each fold of the children, less the mean of that.
    Eigen::Array<float, kChildFolds, 1> shifts;
  };

  /// What is known of a list's words at a checkpoint.
  struct Features {
    std::vector<float> cosines;  ///< by pair
    std::vector<double> log_frequencies;
    std::vector<double> log_lengths;
  };

  /// `fits` is as for fit_once().
  WordPairs(const WordList& list, Memo& fits, Pool& pool);

  [[nodiscard]] const std::vector<Pair>& all() const { return pairs_; }
  /// The forms that the correlations are over.
  [[nodiscard]] std::size_t forms() const { return forms_; }

  [[nodiscard]] Features features(const WordSpace& space, const Checkpoint& checkpoint) const;
  /// Over the pairs of the words that `has` marks.
  [[nodiscard]] Together together(const Features& features, const std::vector<bool>& has) const;

 private:
  void add_checklist(const Forms& forms, const WordList& list, Memo& fits, Pool& pool);

  std::vector<Pair> pairs_;
  std::size_t forms_ = 0;
};

}  // namespace lexigrow
