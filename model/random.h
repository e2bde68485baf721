#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace lexigrow {

/// SplitMix64 adds this to its state, and scrambles each state into a random number.
inline constexpr std::uint64_t kRandomStep = 0x9E3779B97F4A7C15U;

constexpr std::uint64_t scramble(std::uint64_t z) {
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
  return z ^ (z >> 31);
}

/// The `index`th number of the random sequence named `key`. Any draw can be made without the ones
/// before it, so a learner's random state is just its counters.
constexpr std::uint64_t random_at(std::uint64_t key, std::uint64_t index) {
  return scramble(key + (index + 1) * kRandomStep);
}

/// The upper halves of that sequence's numbers from the `first`th on, in a loop that is vectorised.
constexpr void fill_random(std::uint64_t key, std::uint64_t first, std::span<std::uint32_t> out) {
  std::uint64_t state = key + first * kRandomStep;
  for (std::uint32_t& bits : out) bits = scramble(state += kRandomStep) >> 32;
}

/// The key of the sequence that serves `purpose` under `seed`.
constexpr std::uint64_t random_key(std::uint64_t seed, std::string_view purpose) {
  std::uint64_t key = random_at(seed, 0);
  for (const char c : purpose) key = random_at(key, static_cast<unsigned char>(c));
  return key;
}

/// From 0 to n - 1, for n below 2^32.
constexpr std::size_t scale_below(std::uint64_t bits, std::size_t n) {
  return ((bits >> 32) * n) >> 32;
}

/// In [0, 1).
constexpr double scale_to_unit(std::uint64_t bits) {
  return static_cast<double>(bits >> 11) * 0x1p-53;
}

/// One sequence, drawn in order. Unlike <random>'s distributions, it is the same in every library.
class Random {
 public:
  Random(std::uint64_t seed, std::string_view purpose) : key_(random_key(seed, purpose)) {}

  std::uint64_t bits() { return random_at(key_, drawn_++); }
  std::size_t below(std::size_t n) { return scale_below(bits(), n); }
  double uniform() { return scale_to_unit(bits()); }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t key_;
  std::uint64_t drawn_ = 0;
};

}  // namespace lexigrow
