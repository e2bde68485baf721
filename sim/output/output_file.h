#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lexigrow {

/// Ends the name of a file that is still being written.
inline constexpr std::string_view kPartialSuffix = ".lexigrow-partial";

/// A file that appears whole or not at all: it is written under another name, synced and renamed.
/// "-" is standard output; that, devices and pipes are written directly, and a terminal gets no
/// control characters.
/// Every failure is a DataError that names the file.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Discards what was not committed.
  ~OutputFile();

  void write(std::string_view bytes) {
    if (buffer_.size() + bytes.size() <= kBufferBytes) {
      buffer_.append(bytes);
    } else {
      write_through(bytes);
    }
  }
  void commit();

 private:
  static constexpr std::size_t kBufferBytes = 1 << 18;

  void write_through(std::string_view bytes);
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path partial_;  // empty if written directly
  int descriptor_ = -1;
  std::string buffer_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace lexigrow
