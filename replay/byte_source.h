#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>

namespace lexigrow {

/// Fills the start of a buffer and returns how many bytes it gave: 0 at the end, and as soon as it
/// has any otherwise. Throws DataError.
using ByteSource = std::function<std::size_t(char* buffer, std::size_t size)>;

/// A file's bytes as stored. "-" is standard input.
ByteSource open_plain(const std::filesystem::path& path);

/// A file's bytes, unpacked if its name ends in .gz, .zst, .xz or .bz2.
ByteSource open_file(const std::filesystem::path& path);

ByteSource open_text(std::string text);

/// Everything that `source` has left. Throws DataError beyond limits::kEntryBytes.
std::string read_all(const ByteSource& source, const std::string& name);

/// The lower-case extension that says what a file holds: ".csv" for `A.CSV.gz`.
std::string content_extension(const std::filesystem::path& path);

bool is_compressed(const std::filesystem::path& path);
bool is_archive(const std::filesystem::path& path);

/// Visits the regular files of a zip or tar archive. An entry's source lasts for its visit only.
void for_each_entry(const std::filesystem::path& archive,
                    const std::function<void(const std::string& name, const ByteSource&)>& visit);

}  // namespace lexigrow
