#pragma once

#include <filesystem>

/// What the machine and its file systems allow, through POSIX and base/platform.h.
namespace lexigrow::system {

/// In bytes: the least that the machine, the process's limits, its control groups and Slurm allow.
/// /proc and /sys are looked for under `root`.
double available_memory(const std::filesystem::path& root = "/");
/// The cores that this process may use, within what Slurm and its control groups allow.
int available_cores(const std::filesystem::path& root = "/");

/// In bytes, where `path` is or would be made. Infinite if the file system does not say.
double available_disk(std::filesystem::path path);

/// Makes a folder's new and renamed entries survive a power cut. False, with errno, on failure.
bool sync_folder(const std::filesystem::path& folder);

/// Whether standard input can be read, or has ended, within a tenth of a second.
bool await_standard_input();

/// False only if another process holds the lock: a cluster's file system may have no locks at all.
bool try_lock(int descriptor, bool shared);

/// Notes a file's size and time in an extended attribute, where the file system has those.
void stamp(const std::filesystem::path& file);
/// Whether the file has been stamped, and not changed since.
bool is_stamped(const std::filesystem::path& file);

}  // namespace lexigrow::system
