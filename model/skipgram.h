#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

#include "model/learner_config.h"
#include "model/matrix.h"
#include "model/noise_table.h"
#include "model/simd/skipgram_kernel.h"
#include "model/vocabulary.h"

namespace lexigrow {

/// All that Skipgram has learnt. Arrays are by Row.
struct SkipgramState {
  Matrix words;
  Matrix contexts;
  /// 1 - P(context | word) just before each step, averaged over the word's recent pairs.
  std::vector<float> error;
  std::uint64_t pairs = 0;
  /// The frequencies behind the present noise distribution, and the tokens heard by then.
  std::vector<std::uint64_t> noise_frequency;
  std::uint64_t noise_tokens = 0;

  bool operator==(const SkipgramState&) const = default;
};

/// The vectors have left the range of floats.
class Diverged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Skipgram with negative sampling: one step of gradient descent per pair, in the order given.
/// Pairs are queued and trained in batches; where a batch ends has no effect on the result.
class Skipgram {
 public:
  Skipgram(const LearnerConfig& config, SkipgramState state);

  /// Gives newly admitted words their vectors, and renews the noise distribution when it is due.
  /// Call it before the pairs of each utterance.
  void follow(const WordTallies& tallies);

  /// Throws Diverged, as state() does.
  void train(Row word, Row context, float rate) {
    queue_.push_back({word, context, rate});
    if (queue_.size() == kBatch) flush();
  }

  const SkipgramState& state();
  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  static constexpr std::size_t kBatch = 2048;

  void flush();

  std::uint64_t seed_;
  SkipgramConfig config_;
  SkipgramState state_;
  NoiseTable noise_;
  std::vector<simd::Step> queue_;
  std::vector<float> errors_;
  double seconds_ = 0;
};

}  // namespace lexigrow
