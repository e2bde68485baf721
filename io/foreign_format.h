#pragma once

#include <string>
#include <string_view>

namespace lexigrow {

/// Throws DataError, with the remedy, if a file starts as a workbook, a web page or XML does.
void refuse_foreign_format(std::string_view start, const std::string& name);

/// What to say of a file that is passed over, by its extension; null if there is nothing to say.
const char* advice_for_extension(std::string_view extension);

}  // namespace lexigrow
