#include "sim/output/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "replay/error.h"
#include "sim/output/escape.h"

namespace lexigrow {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (path_ == "-") {
    descriptor_ = ::dup(STDOUT_FILENO);
  } else {
    const fs::file_status status = fs::symlink_status(path_);
    if (!fs::exists(status) || fs::is_regular_file(status)) {
      partial_ = path_.native() + std::string(kPartialSuffix);
    }
    descriptor_ = ::open((partial_.empty() ? path_ : partial_).c_str(),
                         O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  }
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!partial_.empty()) ::unlink(partial_.c_str());
}

void OutputFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw DataError(fmt::format("cannot write {}: {}",
                              path_ == "-" ? "to standard output" : path_.string(), cause));
}

void OutputFile::write_through(std::string_view bytes) {
  if (partial_.empty() && ::isatty(descriptor_) != 0) {
    buffer_ = for_terminal(buffer_.append(std::exchange(bytes, {})), "\n\t");
  }
  for (std::string_view rest : {std::string_view(buffer_), bytes}) {
    while (!rest.empty()) {
      const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
      if (written < 0 && errno != EINTR) fail();
      if (written > 0) rest.remove_prefix(written);
    }
  }
  buffer_.clear();
  // Starts the disk early, so that commit() has little to wait for. Any failure shows there.
  if (!partial_.empty()) ::sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
}

void OutputFile::commit() {
  write_through({});
  if (!partial_.empty() && ::fsync(descriptor_) != 0) fail();
  if (::close(std::exchange(descriptor_, -1)) != 0) fail();
  if (!partial_.empty() && ::rename(partial_.c_str(), path_.c_str()) != 0) fail();
  partial_.clear();
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace lexigrow
