#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Where words end, in any script.
namespace lexigrow {

/// Whether a character beyond ASCII parts words: it is a space, or punctuation other than the
/// hyphens, apostrophes and dots that stand within words. `before` and `after` are its neighbours,
/// or 0.
bool parts_words(int character, int before, int after);

/// Whether a character only steers the layout of text, as a direction mark does.
bool is_layout_mark(int character);

/// The words in a piece of running text that has no spaces, spelled as the CHAT reader would give
/// them.
std::vector<std::string> plain_words(std::string_view text);

/// The pieces between Unicode's spaces, with nothing else changed.
std::vector<std::string> split_at_spaces(std::string_view text);

/// Whether a character is of a script that is written without spaces, such as Chinese or Thai.
bool is_unspaced(int character);

}  // namespace lexigrow
