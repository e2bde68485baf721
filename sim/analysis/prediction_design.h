#pragma once

#include <vector>

#include "sim/analysis/word_kernels.h"

namespace lexigrow {

/// A family of predictors beside those of MeasureSpec: an intercept for each word class.
inline constexpr unsigned kClassFamily = 1U << 16;

/// The predictors of some admitted words' ages. Its arguments must outlive it.
struct PredictionDesign {
  /// All the `fitted` words have an age. The `others` are only to be predicted.
  PredictionDesign(const Moment& moment, const WordList& list, const Words& fitted,
                   const Words& others = {});
  PredictionDesign(const PredictionDesign&) = delete;

  /// The places in `columns` of these families.
  [[nodiscard]] std::vector<std::size_t> columns_of(unsigned wanted) const;
  [[nodiscard]] Kernel linear(unsigned wanted) const;
  /// Any smooth function of the measures of these families.
  [[nodiscard]] Kernel interactions(unsigned wanted) const;

  Words words;              ///< the fitted ones first
  std::vector<double> aoa;  ///< of those
  std::vector<Split> splits;
  WordKernels kernels;
  std::vector<const MeasureSpec*> measures;  ///< those of the first `columns`
  Columns columns;
  std::vector<unsigned> families;  ///< by column

 private:
  void add_measures(const Checkpoint& checkpoint, const WordList& list);
  void add_classes(const WordList& list);
};

}  // namespace lexigrow
