#include "sim/store/folder_lock.h"

#include <fmt/format.h>

#include <cerrno>

#include "base/system.h"
#include "io/output_file.h"

namespace lexigrow {
namespace {

constexpr const char* kLockFile = ".lexigrow-lock";

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder, Purpose purpose) {
  if (purpose == kWriting) make_folder(folder);
  std::FILE* const opened =
      std::fopen((folder / kLockFile).c_str(), purpose == kWriting ? "ae" : "re");
  if (opened == nullptr) {
    if (purpose == kReadOnly) return;
    throw WriteError(fmt::format("cannot write in {}: {}", folder.string(),
                                 std::generic_category().message(errno)));
  }
  file_.reset(opened, [](std::FILE* file) { std::fclose(file); });
  if (!system::try_lock(fileno(opened), purpose == kReadOnly)) {
    throw DataError(fmt::format("another lexigrow process is using {}; wait for it{}",
                                folder.string(),
                                purpose == kWriting ? ", or choose another --out" : ""));
  }
}

bool FolderLock::is_in_use(const std::filesystem::path& folder) {
  return std::filesystem::exists(folder / kLockFile);
}

}  // namespace lexigrow
