#pragma once

#include <Eigen/Core>
#include <optional>
#include <span>
#include <vector>

#include "sim/analysis/checkpoint.h"

/// What each child knows, beyond what is expected of a child with as many words.
namespace lexigrow {

/// The report's section on individual children.
inline constexpr const char* kChildrenSection = "together";

/// A form with fewer words known, or fewer unknown, tells too little about which words they are.
inline constexpr std::size_t kFewestWords = 10;
/// Children are dealt into this many folds, so a checklist needs at least as many children.
inline constexpr std::size_t kChildFolds = 20;

/// Places in a Forms.
using Chosen = std::vector<std::size_t>;

struct FormSize {
  std::size_t known = 0;
  std::size_t asked = 0;

  [[nodiscard]] bool is_telling() const {
    return known >= kFewestWords && asked - known >= kFewestWords;
  }
};

/// Leaves out the items that `hidden` marks, if it is given.
FormSize size_of(const Forms& forms, std::size_t form, const std::vector<bool>& hidden = {});

/// Each form's child, as a number from 0. Forms are one child's if they share an id or a
/// `child_id`.
std::vector<std::size_t> number_children(const Forms& forms);

/// The telling forms in kChildFolds folds, with a child's forms in one. No folds if there are too
/// few.
std::vector<Chosen> deal_into_folds(const Forms& forms);

/// The forms of some folds, in batches of at least half as many forms as there are items. A smaller
/// batch would spend longer on reading a matrix of all pairs of items than on multiplying by it.
std::vector<Chosen> in_batches(std::span<const Chosen> folds, std::size_t items);

/// These have a row for each item and a column for each form.
struct Residuals {
  Eigen::MatrixXf log_odds;  ///< that a child with this many words knows the item
  Eigen::MatrixXf surprise;  ///< the response, as 1 or 0, minus its chance
  Eigen::MatrixXf variance;  ///< of the response; it and the surprise are 0 if it is not seen
};

/// Each item's chance of being known, as a cubic in the logit of the share of words that are.
class ItemCurves {
 public:
  /// `forms` must outlive it.
  ItemCurves(const Forms& forms, std::span<const Chosen> fitted);

  /// The responses to the items that `hidden` marks are not seen at all.
  [[nodiscard]] Residuals residuals(const Chosen& chosen,
                                    const std::vector<bool>& hidden = {}) const;
  /// The cubic's terms, with a column for each form.
  [[nodiscard]] Eigen::Matrix4Xf terms(const Chosen& chosen,
                                       const std::vector<bool>& hidden = {}) const;

 private:
  const Forms* forms_;
  Eigen::MatrixX4f weights_;  // by item
};

struct FittedForms {
  std::vector<Chosen> folds;
  std::optional<ItemCurves> curves;  ///< fitted on all the folds, if there are any
};

/// `fits` keeps it for the other analyses, seeds and variants, and `forms` must outlive that.
const FittedForms& fit_once(const Forms& forms, Memo& fits);

/// For each of a checklist's items, its word in the list, or kMissing if it has none.
std::vector<std::int32_t> words_of_items(const Forms& forms, const WordList& list);

/// A model's vectors of a list's words, of length 1 and centred on those words.
struct WordSpace {
  /// `vectors` has a row for each word of the list, which is zero if the word has no vector.
  WordSpace(std::string name, const Matrix& vectors);

  /// Of a checklist's items, by their `words`. It is 0 if either has no vector or both are one
  /// word.
  [[nodiscard]] Eigen::MatrixXf cosines(const std::vector<std::int32_t>& words) const;

  std::string model;
  Eigen::MatrixXf columns;  ///< one for each word of the list
  std::vector<bool> has;
};

/// One for each model that has vectors at this checkpoint.
std::vector<WordSpace> spaces_of(const Moment& moment);

}  // namespace lexigrow
