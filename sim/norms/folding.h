#pragma once

#include <string>
#include <string_view>

/// Keys under which different ways of writing one word are equal.
namespace lexigrow {

/// Whether any of it is in a script that is written without spaces.
bool has_unspaced(std::string_view text);
/// Whether it has a Chinese character.
bool has_han(std::string_view text);

/// With ligatures such as œ taken apart, and Chinese simplified.
std::string in_plain_script(std::string_view word);

std::string without_accents(std::string_view word);

}  // namespace lexigrow
