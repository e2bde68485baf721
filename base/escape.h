#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Keeps users' text inert wherever it is written.
namespace lexigrow {

/// Spells out control characters, direction overrides and broken UTF-8, as in `\x1b`.
std::string for_terminal(std::string_view text, std::string_view allowed = {});

/// For XML and HTML, in content or in a double-quoted attribute.
std::string for_markup(std::string_view text);

/// One line that a POSIX shell splits back into these arguments.
std::string for_shell(const std::vector<std::string>& arguments);

}  // namespace lexigrow
