#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

struct XXH3_state_s;

namespace lexigrow {

/// Fills the start of a buffer and returns how many bytes it gave: 0 at the end, and as soon as it
/// has any otherwise. Throws DataError.
using ByteSource = std::function<std::size_t(char* buffer, std::size_t size)>;

inline constexpr const char* kStandardInput = "standard input";

/// A file's bytes as stored. "-" is standard input.
ByteSource open_plain(const std::filesystem::path& path);

class PipeMemory;

/// A file's bytes, unpacked if its name ends in .gz, .zst, .xz or .bz2. With `pipes`, a pipe can be
/// opened again once it has been read to its end.
ByteSource open_file(const std::filesystem::path& path, PipeMemory* pipes = nullptr);

ByteSource open_text(std::string text);

/// Everything that `source` has left. Throws DataError beyond limits::kEntryBytes.
std::string read_all(const ByteSource& source, const std::string& name);

/// Whether a path can be read only once: standard input, or a pipe.
bool is_pipe(const std::filesystem::path& path);

/// What pipes have given.
class PipeMemory {
 public:
  ByteSource open(const std::filesystem::path& path);

 private:
  std::mutex mutex_;
  std::map<std::filesystem::path, std::string> kept_;
};

/// The XXH3 digest of the bytes that pass through a source.
class Digester {
 public:
  Digester();
  [[nodiscard]] ByteSource watch(ByteSource source) const;
  [[nodiscard]] std::uint64_t digest() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

/// The lower-case extension that says what a file holds: ".csv" for `A.CSV.gz`.
std::string content_extension(const std::filesystem::path& path);

bool is_compressed(const std::filesystem::path& path);
bool is_archive(const std::filesystem::path& path);

/// Visits the regular files of a zip or tar archive. An entry's source lasts for its visit only.
void for_each_entry(const std::filesystem::path& archive,
                    const std::function<void(const std::string& name, const ByteSource&)>& visit);

}  // namespace lexigrow
