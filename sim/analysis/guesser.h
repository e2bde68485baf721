#pragma once

#include <string>
#include <vector>

#include "base/pool.h"
#include "sim/analysis/residuals.h"

namespace lexigrow {

/// Guesses whether a child knows a word from the child's other responses, in several ways, and
/// tests each way on children who are held out of the fit. docs/children.md has the method.
class Guesser {
 public:
  /// How many neighbours of a word speak for it.
  static constexpr Eigen::Index kNeighbours = 30;

  struct Way {
    std::string model;       ///< empty unless the learner is among its predictors
    std::string predictors;  ///< such as `size+category`
    std::size_t extends;     ///< the way that it adds to; the first has itself
    std::vector<std::size_t> sources;
    Eigen::VectorXd weights = {};
    std::vector<double> losses = {};  ///< by tested child: the sum of the log losses
  };

  /// `folds` are those of `forms`, and `fits` keeps what is fitted on them for the next Guesser.
  /// `forms` and `fits` must outlive it. The models are those of `spaces`.
  Guesser(const Forms& forms, const std::vector<Chosen>& folds, Memo& fits, const WordList& list,
          const std::vector<WordSpace>& spaces, Pool& pool);

  [[nodiscard]] const std::vector<Way>& ways() const { return ways_; }
  /// By tested child: how many responses were guessed.
  [[nodiscard]] const std::vector<double>& responses() const { return responses_; }

  /// By item: the chance that a child with the form's other responses knows it.
  [[nodiscard]] Eigen::ArrayXd chances(std::size_t form, const Way& way) const;

 private:
  /// For each item and form: the log odds from the size, and then what each source says.
  using Evidence = std::vector<Eigen::MatrixXf>;

  void add_ways(const std::vector<WordSpace>& spaces);
  /// Each item's evidence is gathered while a tenth of the responses, its own among them, are
  /// hidden.
  [[nodiscard]] Evidence hidden_evidence(const Chosen& chosen, Pool& pool) const;
  /// Fills the rows of `items`.
  void gather(const Residuals& residuals, const std::vector<Eigen::Index>& items,
              Evidence& evidence) const;

  const Forms& forms_;
  const ItemCurves& curves_;
  std::vector<Eigen::MatrixXf> sources_;  // how far each row's item speaks for each column's
  std::vector<Way> ways_;
  std::vector<double> responses_;
};

}  // namespace lexigrow
