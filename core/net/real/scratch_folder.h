#pragma once

#include <filesystem>
#include <string>

#include "core/net/real/certificate.h"

namespace arcsim::net {

// For tests: a new folder, which destruction removes.
class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directories(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("arcsim-" + std::to_string(SecretSeed()));
};

}  // namespace arcsim::net
