#pragma once

#include <string>
#include <vector>

#include "base/text.h"

namespace lexigrow {

struct TypedWord {
  std::string word;
  std::string word_class = {};  ///< empty if the user has not given one
};

/// `given` is a list such as `a,b,c`, or a file of such lines, or a table with a column `word` and
/// perhaps `word_class`. A file that is not UTF-8 is in `encoding`. Throws DataError.
std::vector<TypedWord> read_typed_words(const std::string& given, Encoding encoding);

}  // namespace lexigrow
