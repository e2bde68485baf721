#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/analysis/checkpoint.h"
#include "sim/statistics/kernel_ridge.h"

namespace lexigrow {

/// How alike some admitted words of a list are. Its arguments must outlive it.
class WordKernels {
 public:
  /// The first `fitted` of `words` are those that a model is fitted on.
  WordKernels(const Moment& moment, const WordList& list, const Words& words, Eigen::Index fitted)
      : moment_(moment), list_(list), words_(words), fitted_(fitted) {}

  /// By their positions, as a mean over the models that have vectors for them, or in one `model`.
  [[nodiscard]] std::optional<Kernel> by_vectors(const std::string& model = {}) const;
  /// By the transcripts in which they are heard, if those were counted.
  [[nodiscard]] std::optional<Kernel> by_transcripts() const;
  /// 1 for words with the same `label`, such as their category.
  [[nodiscard]] Kernel by_label(std::string ScoredWord::*label) const;
  /// A factor under which words of one class, or of like frequency, count as more alike.
  [[nodiscard]] Kernel emphasis() const;

  /// Places among the fitted words, by `label`.
  [[nodiscard]] std::map<std::string, Words> groups(std::string ScoredWord::*label) const;
  /// The same, with each group cut into so many bands of frequency.
  [[nodiscard]] std::vector<Words> bands(std::string ScoredWord::*label, std::size_t count) const;

 private:
  const Moment& moment_;
  const WordList& list_;
  const Words& words_;
  Eigen::Index fitted_;
};

}  // namespace lexigrow
