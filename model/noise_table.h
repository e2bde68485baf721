#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/vocabulary.h"

namespace lexigrow {

/// Draws rows in proportion to frequency^exponent in constant time (Walker's alias method).
class NoiseTable {
 public:
  NoiseTable() = default;
  NoiseTable(std::span<const std::uint64_t> frequency, double exponent);

  /// The row that 32 random bits select: their high part picks a slot, and the rest one of its two
  /// rows. The table must not be empty.
  [[nodiscard]] Row draw(std::uint32_t bits) const {
    const std::uint64_t scaled = std::uint64_t{bits} * slots_.size();
    const auto column = static_cast<Row>(scaled >> 32);
    const Slot& slot = slots_[column];
    // A mask, because a branch here could not be predicted.
    const Row is_alias = -static_cast<Row>(static_cast<std::uint32_t>(scaled) >= slot.share);
    return column + (slot.to_alias & is_alias);
  }

 private:
  struct Slot {
    std::uint32_t share;  ///< of 2^32, that goes to the slot's own row
    Row to_alias;         ///< the other row minus its own, modulo 2^32
  };

  std::vector<Slot> slots_;
};

/// Each pair's negatives, which depend on the pair's number and not on the draws before it. The
/// `i`th of pair `p` is drawn with the upper half of `random_at(key, p * count + i)`.
struct Negatives {
  const NoiseTable& table;
  std::uint64_t key;
  std::size_t count;
};

}  // namespace lexigrow
