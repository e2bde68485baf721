#pragma once

#include <map>
#include <string>

namespace lexigrow {

/// The SVG of each file in figures/, by name. They are drawn by the page's own scripts, from the
/// JSON text of page_results().
std::map<std::string, std::string> draw_figures(const std::string& results);

}  // namespace lexigrow
