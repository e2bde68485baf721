#include "io/word2vec_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "io/foreign_format.h"
#include "io/input_limits.h"

namespace lexigrow {
namespace {

constexpr std::size_t kMostDimensions = 16'384;

std::vector<std::string_view> fields_of(std::string_view line) {
  std::vector<std::string_view> fields;
  for_each_word(line, [&](std::string_view field) { fields.push_back(field); });
  return fields;
}

std::optional<std::size_t> as_size(std::string_view text) {
  const bool is_whole = text.size() < 12 && std::all_of(text.begin(), text.end(), is_digit);
  return is_whole ? std::optional(std::stoul(std::string(text))) : std::nullopt;
}

}  // namespace

Word2vecReader::Word2vecReader(const std::string& path) : path_(path), source_(open_file(path)) {
  refuse_foreign_format(look(512), path);
  if (look(3).starts_with(kByteOrderMark)) at_ += kByteOrderMark.size();
  const std::string_view first = look_until("\r\n");
  const auto fields = fields_of(first);
  dimensions_ = fields.empty() ? 0 : fields.size() - 1;
  if (fields.size() == 2 && as_size(fields[0]) && as_size(fields[1])) {
    promised_ = as_size(fields[0]);
    dimensions_ = as_size(fields[1]).value_or(0);
    at_ += first.size();
  }
  if (dimensions_ == 0 || dimensions_ > kMostDimensions) {
    throw DataError(path, 1,
                    "word2vec files start with the numbers of words and dimensions, or with a word "
                    "and its vector, with spaces between");
  }
  // The bytes of floats are almost never all text.
  const std::string_view start = look(4096).substr(0, 4096);
  is_binary_ =
      promised_ &&
      (std::any_of(start.begin(), start.end(),
                   [](char c) { return c >= 0 && c < ' ' && !is_blank(c) && c != '\x1b'; }) ||
       !is_valid_utf8(start.substr(0, start.rfind(' ') + 1)));
  // But a text file in another encoding is not text either.
  const auto second = fields_of(trim(start).substr(0, trim(start).find_first_of("\r\n")));
  if (second.size() == dimensions_ + 1 &&
      std::all_of(second.begin() + 1, second.end(), parse_number))
    is_binary_ = false;
}

std::string_view Word2vecReader::look(std::size_t bytes) {
  constexpr std::size_t kRefillBytes = 1 << 18;
  while (buffer_.size() - at_ < bytes) {
    buffer_.erase(0, std::exchange(at_, 0));
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + kRefillBytes);
    buffer_.resize(kept + source_(buffer_.data() + kept, kRefillBytes));
    if (buffer_.size() == kept) break;
  }
  return std::string_view(buffer_).substr(at_);
}

std::string_view Word2vecReader::look_until(std::string_view ends) {
  for (std::size_t wanted = 1;; wanted *= 2) {
    const std::string_view left = look(wanted);
    const std::size_t found = left.find_first_of(ends);
    if (found != std::string_view::npos || left.size() < wanted) return left.substr(0, found);
    if (left.size() > limits::kLineBytes) fail(limits::long_line());
    wanted = left.size();
  }
}

bool Word2vecReader::next() {
  const std::size_t previous = line_;
  for (; !look(1).empty() && is_blank(buffer_[at_]); ++at_) {
    const std::string_view two = look(2).substr(0, 2);
    line_ += two[0] == '\n' || (two[0] == '\r' && two != "\r\n") ? 1 : 0;
  }
  if (is_binary_) line_ = previous + 1;
  if (look(1).empty()) {
    if (promised_.value_or(words_read_) == words_read_) return false;
    fail(fmt::format("the file has {} words, and its first line promises {}; it may be cut short",
                     words_read_, promised_.value_or(0)));
  }
  if (is_binary_) {
    word_ = look_until(" ");
    const std::size_t size = word_.size() + 1 + dimensions_ * sizeof(float);
    if (look(size).size() < size) fail("the file is cut short");
    vector_ = look(size).substr(word_.size() + 1, dimensions_ * sizeof(float));
    at_ += size;
  } else {
    const std::string_view line = look_until("\r\n");
    word_ = line.substr(0, line.find_first_of(" \t"));
    vector_ = line.substr(word_.size());
    at_ += line.size();
    if (!is_valid_utf8(word_)) fail("the word is not UTF-8; save the file as UTF-8");
  }
  ++words_read_;
  return true;
}

void Word2vecReader::read_vector(std::span<float> values) const {
  if (is_binary_) {
    std::memcpy(values.data(), vector_.data(), values.size_bytes());
  } else {
    std::size_t count = 0;
    for_each_word(vector_, [&](std::string_view field) {
      const auto number = parse_number(field);
      if (!number) fail(fmt::format("'{:.40}' is not a number", field));
      if (count++ < values.size()) values[count - 1] = static_cast<float>(*number);
    });
    if (count != values.size())
      fail(fmt::format("'{:.40}' has {} numbers, not {}", word_, count, values.size()));
  }
  if (!std::all_of(values.begin(), values.end(),
                   [](float value) { return std::isfinite(value); })) {
    fail(fmt::format("the vector of '{:.40}' is not finite", word_));
  }
}

void Word2vecReader::fail(const std::string& cause) const { throw DataError(path_, line_, cause); }

}  // namespace lexigrow
