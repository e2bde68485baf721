#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.h"
#include "io/byte_source.h"

namespace lexigrow {

/// Lines of UTF-8 text, ended by LF, CRLF or CR, in constant memory.
class LineReader {
 public:
  /// A pipe whose last line has no end was probably cut off, while such a file was probably typed.
  enum LastLine { kMayBeOpen, kMustEnd };

  LineReader(ByteSource source, std::string name, Encoding encoding,
             LastLine last_line = kMayBeOpen);

  /// The next line without its end, valid until the next call. Throws DataError if it is too long
  /// or not UTF-8.
  std::optional<std::string_view> next();

  /// Of the line last returned, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  bool refill();

  ByteSource source_;
  std::string name_;
  Encoding encoding_;
  LastLine last_line_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t number_ = 0;
  bool after_return_ = false;
};

}  // namespace lexigrow
