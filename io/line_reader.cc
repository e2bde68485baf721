#include "io/line_reader.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "io/foreign_format.h"
#include "io/input_limits.h"

namespace lexigrow {

LineReader::LineReader(ByteSource source, std::string name, Encoding encoding, LastLine last_line)
    : source_(std::move(source)),
      name_(std::move(name)),
      encoding_(std::move(encoding)),
      last_line_(last_line) {
  if (encoding_.is_utf8()) return;
  const std::string bytes = read_all(source_, name_);
  refuse_foreign_format(bytes, name_);
  source_ = open_text(encoding_.to_utf8(bytes, name_));
}

bool LineReader::refill() {
  constexpr std::size_t kRefillBytes = 1 << 16;
  buffer_.erase(0, std::exchange(start_, 0));
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + kRefillBytes);
  buffer_.resize(kept + source_(buffer_.data() + kept, kRefillBytes));
  return buffer_.size() > kept;
}

std::optional<std::string_view> LineReader::next() {
  if (start_ == buffer_.size() && !refill()) return std::nullopt;
  if (std::exchange(after_return_, false) && buffer_[start_] == '\n') {
    if (++start_ == buffer_.size() && !refill()) return std::nullopt;
  }
  if (++number_ == 1) refuse_foreign_format(buffer_, name_);
  std::size_t length = 0;
  do {
    // Bounded searches, so that a file with only one kind of line end is not scanned many times.
    constexpr std::size_t kStride = 256;
    for (std::size_t found = kStride; found == kStride; length += found) {
      const std::string_view part = std::string_view(buffer_).substr(start_ + length, kStride);
      found = std::min({part.size(), part.find('\n'), part.find('\r')});
    }
    if (length > limits::kLineBytes) throw DataError(name_, number_, limits::long_line());
  } while (start_ + length == buffer_.size() && refill());

  if (last_line_ == kMustEnd && start_ + length == buffer_.size()) {
    throw DataError(name_, number_,
                    "the stream stops in mid-line, so it seems to be cut off; give all of it, or "
                    "end its last line");
  }
  std::string_view line(buffer_.data() + start_, length);
  start_ += length;
  if (start_ < buffer_.size()) after_return_ = buffer_[start_++] == '\r';
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  encoding_.require_utf8(line, name_, number_);
  return line;
}

}  // namespace lexigrow
