#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace lexigrow {

/// A set of small numbers, as bits in 64-bit blocks that something else owns.
template <class Block>
struct BitSpan {
  std::span<Block> blocks;

  static constexpr std::size_t blocks_for(std::size_t size) { return (size + 63) / 64; }

  [[nodiscard]] bool has(std::size_t i) const { return (blocks[i / 64] >> i % 64 & 1) != 0; }
  void add(std::size_t i) const { blocks[i / 64] |= std::uint64_t{1} << i % 64; }

  /// Calls `visit` with each member, in rising order.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      for (std::uint64_t rest = blocks[block]; rest != 0; rest &= rest - 1) {
        visit(static_cast<std::uint32_t>(block * 64 + std::countr_zero(rest)));
      }
    }
  }
};

using BitView = BitSpan<const std::uint64_t>;

inline BitView bits_of(const std::uint64_t& block) { return {{&block, 1}}; }

/// How many members two sets of one size share.
std::size_t count_common(BitView a, BitView b);

/// One that owns its blocks.
class BitSet : public BitSpan<std::uint64_t> {
 public:
  explicit BitSet(std::size_t size) : owned_(blocks_for(size)) { blocks = owned_; }
  BitSet(const BitSet&) = delete;
  BitSet& operator=(const BitSet&) = delete;

  [[nodiscard]] BitView view() const { return {blocks}; }

 private:
  std::vector<std::uint64_t> owned_;
};

}  // namespace lexigrow
