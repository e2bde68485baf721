#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

namespace lexigrow {

/// One process at a time may write in a run's folder, and none while others report on it.
class FolderLock {
 public:
  enum Purpose {
    kReadOnly,  ///< which writes nothing, so the folder may be read-only
    kWriting,   ///< which creates the folder
  };

  /// Throws DataError if another process is in the way.
  FolderLock(const std::filesystem::path& folder, Purpose purpose);

  /// Whether the folder has ever been locked for writing.
  static bool is_in_use(const std::filesystem::path& folder);

 private:
  std::shared_ptr<std::FILE> file_;
};

}  // namespace lexigrow
