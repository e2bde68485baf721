#include "model/skipgram.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/random.h"
#include "model/stopwatch.h"

namespace lexigrow {
namespace {

/// A word's error is an exponential average over about this many of its pairs.
constexpr float kErrorMemory = 200;

/// No sound run has a coordinate within orders of magnitude of this.
constexpr float kDiverged = 1e6F;

[[noreturn]] void diverge() {
  throw Diverged("Skipgram diverged: its vectors grow without bound; lower skipgram.learning_rate");
}

void require_bounded(const Matrix& vectors) {
  int unbounded = 0;
  for (std::size_t row = 0; row < vectors.rows(); ++row) {
    for (const float value : vectors.row(row)) unbounded |= std::abs(value) < kDiverged ? 0 : 1;
  }
  if (unbounded != 0) diverge();
}

}  // namespace

Skipgram::Skipgram(const LearnerConfig& config, SkipgramState state)
    : seed_(config.seed),
      config_(config.skipgram),
      state_(std::move(state)),
      noise_(state_.noise_frequency, config_.noise_exponent) {
  if (state_.words.rows() == 0) state_.words = state_.contexts = Matrix(0, config.dimensions);
}

void Skipgram::follow(const WordTallies& tallies) {
  const std::size_t admitted = tallies.admitted.size();
  while (state_.words.rows() < admitted) {
    // Seeded by the word itself, so that variants of an experiment start it alike.
    Random random(seed_, "vector of " + tallies.words[tallies.admitted[state_.words.rows()]]);
    const std::span<float> vector = state_.words.add_row();
    for (float& value : vector) {
      value = static_cast<float>((random.uniform() - 0.5) / static_cast<double>(vector.size()));
    }
    state_.contexts.add_row();
    state_.error.push_back(0.5F);
  }

  // The schedule depends on the speech so far and on nothing else. The second bound keeps the
  // table fresh late on, at a constant cost per token.
  const std::uint64_t interval = std::min<std::uint64_t>(state_.noise_tokens / 128, 4 * admitted);
  if (tallies.tokens <= state_.noise_tokens + interval && !state_.noise_frequency.empty()) return;
  flush();
  const Stopwatch watch(seconds_);
  state_.noise_tokens = tallies.tokens;
  state_.noise_frequency.resize(admitted);
  for (Row row = 0; row < admitted; ++row) {
    state_.noise_frequency[row] = tallies.frequency[tallies.admitted[row]];
  }
  noise_ = NoiseTable(state_.noise_frequency, config_.noise_exponent);
}

void Skipgram::flush() {
  if (queue_.empty()) return;
  const Stopwatch watch(seconds_);
  const Negatives negatives{noise_, random_key(seed_, "negatives"),
                            static_cast<std::size_t>(config_.negatives)};
  errors_.resize(queue_.size());
  simd::train_steps(state_.words, state_.contexts, queue_, negatives, state_.pairs, errors_.data());
  for (std::size_t i = 0; i < queue_.size(); ++i) {
    if (std::isnan(errors_[i])) diverge();
    float& error = state_.error[queue_[i].word];
    error += (errors_[i] - error) * (1 / kErrorMemory);
  }
  state_.pairs += queue_.size();
  queue_.clear();
}

const SkipgramState& Skipgram::state() {
  flush();
  require_bounded(state_.words);
  require_bounded(state_.contexts);
  return state_;
}

}  // namespace lexigrow
