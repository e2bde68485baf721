#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/models/model.h"

/// Learners that are not lexigrow's: the caller's objects, such as those of the Python package.
namespace lexigrow {

/// Among a learner's outputs in `learner.own`; the others are the names of its measures.
inline constexpr const char* kOwnVectors = "vectors";

/// What such a learner says of the admitted words at a checkpoint.
struct OwnReading {
  Matrix vectors;  ///< by Row, with zeros for a word that has none; or no rows
  /// Each is by Row, with NaN where missing.
  std::map<std::string, std::vector<double>> measures;
};

/// It is called from the thread that started the run, and may throw anything.
class OwnLearner {
 public:
  virtual ~OwnLearner() = default;
  /// A batch of utterances, each of which ends at its place in `ends`.
  virtual void hear(std::span<const WordId> words, std::span<const std::size_t> ends,
                    const WordTallies& tallies) = 0;
  virtual OwnReading read(const WordTallies& tallies) = 0;
};

/// Gives a learner that has heard nothing, once for each run.
using MakeOwnLearner = std::function<std::unique_ptr<OwnLearner>(int seed)>;

/// Without `make`, it can only be read from snapshots.
std::shared_ptr<const Model> own_model(const std::string& name, std::vector<std::string> outputs,
                                       MakeOwnLearner make = {});

/// The names of the measures that it has given up to a checkpoint.
const std::vector<std::string>& own_measures(const NamedArrays& state);

}  // namespace lexigrow
