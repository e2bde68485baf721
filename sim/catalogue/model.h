#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/cloned_list.h"
#include "model/learner.h"
#include "sim/catalogue/measure_spec.h"
#include "sim/settings/declaration.h"

namespace lexigrow {

/// One array of a model's state, which snapshots hold as MODEL/NAME.
struct StateArray {
  enum class Use {
    kMeasures,  ///< small, and what its measures are read from
    kVectors,
    kLearning,  ///< needed only to go on
  };

  const char* name;
  Array empty;  ///< gives its type, and stands for it where the model is not used
  Use use;
  bool is_by_row = false;  ///< it has an entry for each admitted word, or none
};

/// The (word, context) pairs that a model has been trained on.
struct TrainedPairs {
  std::uint64_t heard = 0;
  std::uint64_t rehearsed = 0;
};

/// A run up to one checkpoint, roughly.
struct Workload {
  double tokens = 0;
  double pairs = 0;
  double distinct_pairs = 0;
  double admitted = 0;
  double dimensions = 0;
  /// The learner's age times the share of the speech that it hears; 0 in batch mode.
  double rehearsing_months = 0;
};

/// In seconds of one core of a recent server, and bytes.
struct Cost {
  double training_seconds = 0;  ///< in all, up to the checkpoint
  double checkpoint_seconds = 0;
  double state_bytes = 0;
  double memory_bytes = 0;
  double pairs = 0;  ///< that it trains on
  int passes = 1;
};

/// A checkpoint whose vectors are wanted.
struct VectorRequest {
  /// A model that is derived from the counts keeps what it derives in here.
  LearnerState& state;
  const LearnerConfig& config;
  /// Equal for equal settings of the model's measuring stage.
  std::string key;
  bool is_last = true;
};

/// By Row. They may point into the request's state.
using Vectors = std::shared_ptr<const Matrix>;

/// A kind of model with its settings. docs/architecture.md shows how to add one.
class Model {
 public:
  virtual ~Model() = default;
  [[nodiscard]] virtual std::unique_ptr<Model> clone() const = 0;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::string label() const = 0;
  /// Whether `learner.models` has it unless told otherwise.
  [[nodiscard]] virtual bool is_default() const { return false; }

  /// Its settings. Unless they say otherwise, they need it to be in `learner.models`.
  virtual std::vector<Declaration> declare(const LearnerConfig& /*config*/, const Need& /*used*/) {
    return {};
  }
  /// Throws UsageError if they contradict the learner's.
  virtual void check(const LearnerConfig& /*config*/) const {}

  [[nodiscard]] virtual std::vector<StateArray> state() const { return {}; }
  /// Whether it hears the speech, and so cannot be added after training.
  [[nodiscard]] virtual bool learns() const { return false; }
  /// For one that learns. Throws DataError if `state` is not one of its own.
  [[nodiscard]] virtual std::unique_ptr<WordModel> make_learner(
      const LearnerConfig& /*config*/, const NamedArrays& /*state*/) const {
    return nullptr;
  }
  [[nodiscard]] virtual TrainedPairs pairs(const NamedArrays& /*state*/) const { return {}; }

  /// A model with vectors gets density and every other measure of a network.
  [[nodiscard]] virtual bool has_vectors() const { return false; }
  /// Whether they come from outside, and need only a checkpoint's month and admitted words.
  [[nodiscard]] virtual bool is_external() const { return false; }
  /// Null if it has none at this checkpoint. Throws DataError.
  [[nodiscard]] virtual Vectors vectors(const VectorRequest& /*request*/) const { return nullptr; }

  /// The measures that it adds to those of the speech and of networks. Each has `of_word`.
  [[nodiscard]] virtual std::vector<MeasureSpec> measures() const { return {}; }
  /// Further measures, whose names are not known before training and are read from `state`.
  [[nodiscard]] virtual std::vector<MeasureSpec> measures_in(const NamedArrays& /*state*/) const {
    return {};
  }
  [[nodiscard]] virtual Cost cost(const Workload& /*work*/) const { return {}; }
  /// For a paper's methods: a sentence for each fact.
  [[nodiscard]] virtual std::vector<std::string> methods(const LearnerConfig& config) const = 0;
};

/// Every model of list.cc, with its default settings.
ClonedList<Model> listed_models();

/// Vectors that something else owns.
inline Vectors borrow(const Matrix& matrix) { return {Vectors(), &matrix}; }

}  // namespace lexigrow
