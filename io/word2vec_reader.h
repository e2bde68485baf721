#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/byte_source.h"

namespace lexigrow {

/// Reads word vectors in word2vec's text or binary format, one word at a time. A text file may lack
/// the first line of sizes, as GloVe's do. Every failure is a DataError with the file and line.
class Word2vecReader {
 public:
  explicit Word2vecReader(const std::string& path);

  [[nodiscard]] std::size_t dimensions() const { return dimensions_; }
  [[nodiscard]] std::size_t words_read() const { return words_read_; }

  bool next();
  [[nodiscard]] const std::string& word() const { return word_; }
  /// The present word's. `values` has dimensions() places.
  void read_vector(std::span<float> values) const;

 private:
  /// What is left, with at least `bytes` of it unless the file ends first.
  std::string_view look(std::size_t bytes);
  /// Up to `end` or the end of the file, without moving on.
  std::string_view look_until(std::string_view ends);
  [[noreturn]] void fail(const std::string& cause) const;

  std::string path_;
  ByteSource source_;
  std::string buffer_;
  std::size_t at_ = 0;
  std::size_t dimensions_ = 0;
  std::optional<std::size_t> promised_;
  std::size_t words_read_ = 0;
  std::size_t line_ = 1;
  bool is_binary_ = false;
  std::string word_;
  std::string_view vector_;
};

}  // namespace lexigrow
