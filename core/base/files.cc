#include "core/base/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

#include "core/base/input_error.h"

namespace arcsim {
namespace {

[[noreturn]] void FailOnFile(const std::filesystem::path& path, std::string_view action, int code) {
  throw InputError({path.string()},
                   fmt::format("cannot be {}: {}", action, std::generic_category().message(code)));
}

// Renaming onto a device, a pipe or a link would replace it instead of writing to it.
bool MustWriteInPlace(const std::filesystem::path& path) {
  std::error_code unknown;
  const auto status = std::filesystem::symlink_status(path, unknown);
  return std::filesystem::exists(status) && !std::filesystem::is_regular_file(status);
}

// A link to a file stands for that file. /dev/stdout and its like do not, since they name an open
// descriptor, which would go on writing to the file that was replaced.
std::filesystem::path FollowLinkToFile(const std::filesystem::path& path) {
  std::error_code unknown;
  const bool names_descriptor =
      path.string().starts_with("/dev/") || path.string().starts_with("/proc/");
  if (names_descriptor || !is_symlink(path, unknown) || !is_regular_file(path, unknown))
    return path;
  const std::filesystem::path target = canonical(path, unknown);
  return unknown ? path : target;
}

}  // namespace

std::string ReadFile(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) FailOnFile(path, "read", errno);
  std::string content;
  std::array<char, 1 << 16> chunk;
  while (file.read(chunk.data(), chunk.size()) || file.gcount() > 0) {
    content.append(chunk.data(), file.gcount());
    if (content.size() > kMaxFileBytes) {
      throw InputError({path.string()}, fmt::format("is larger than {} MiB", kMaxFileBytes >> 20));
    }
  }
  if (file.bad()) FailOnFile(path, "read", errno);
  return content;
}

void WriteFile(const std::filesystem::path& path, std::string_view content) {
  OutputFile file(path);
  file.Write(content);
  file.Commit();
}

std::vector<std::filesystem::path> ListFolder(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<std::filesystem::path> entries;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error))
    entries.push_back(entry);
  if (error) throw InputError({folder.string()}, "cannot be read: " + error.message());
  std::ranges::sort(entries);
  return entries;
}

std::vector<std::string> PathsBelow(const std::filesystem::path& path) {
  std::vector<std::string> paths = {path};
  std::error_code unknown;
  std::filesystem::recursive_directory_iterator entry(
      path, std::filesystem::directory_options::skip_permission_denied, unknown);
  for (; entry != end(entry); entry.increment(unknown)) paths.push_back(entry->path());
  return paths;
}

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)) {
  path_ = FollowLinkToFile(path_);
  if (!MustWriteInPlace(path_))
    temporary_path_ = fmt::format("{}.{}.part", path_.string(), getpid());
  file_.reset(std::fopen((temporary_path_.empty() ? path_ : temporary_path_).c_str(), "wbe"));
  if (file_ == nullptr) FailOnFile(path_, "written", errno);
  if (temporary_path_.empty()) return;
  // That showed that it can be written. It is made again by the first Write, so that a process
  // which is killed before then leaves nothing behind.
  file_.reset();
  std::error_code already_gone;
  std::filesystem::remove(temporary_path_, already_gone);
}

OutputFile::~OutputFile() {
  std::error_code already_gone;
  if (!temporary_path_.empty()) std::filesystem::remove(temporary_path_, already_gone);
}

void OutputFile::Write(std::string_view content) {
  if (file_ == nullptr) file_.reset(std::fopen(temporary_path_.c_str(), "wbe"));
  if (file_ == nullptr ||
      std::fwrite(content.data(), 1, content.size(), file_.get()) != content.size()) {
    FailOnFile(path_, "written", errno);
  }
}

void OutputFile::Commit() {
  if (file_ == nullptr) Write("");
  if (std::fclose(file_.release()) != 0) FailOnFile(path_, "written", errno);
  if (temporary_path_.empty()) return;
  std::error_code error;
  std::filesystem::rename(temporary_path_, path_, error);
  if (error) FailOnFile(path_, "written", error.value());
}

}  // namespace arcsim
