#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lexigrow {

/// Up to `count` of `known`, at most `most_edits` from what was typed, nearest first and otherwise
/// in the order given.
std::vector<std::string> suggest(std::string_view typed, const std::vector<std::string>& known,
                                 std::size_t count, std::size_t most_edits);

}  // namespace lexigrow
