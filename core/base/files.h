#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace arcsim {

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;

// Both throw InputError with the path and the system's reason.
std::string ReadFile(const std::filesystem::path& path);
// A reader sees the old content or all of the new, never a part.
void WriteFile(const std::filesystem::path& path, std::string_view content);

// The entries of a folder, sorted by name. Throws InputError.
std::vector<std::filesystem::path> ListFolder(const std::filesystem::path& folder);

// The path itself and, if it is a folder, all that can be seen below it.
std::vector<std::string> PathsBelow(const std::filesystem::path& path);

// Writes a file in several parts, as atomically as WriteFile does. The constructor throws if the
// path cannot be written, and the old content stays until Commit.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void Write(std::string_view content);
  void Commit();

 private:
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  std::filesystem::path path_;
  std::filesystem::path temporary_path_;
  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace arcsim
