#pragma once

#include <filesystem>
#include <string>

#include "core/base/json.h"

namespace arcsim::exec {

// A program that a user has brought.
struct Binary {
  // `flag` is the one that named it, for messages. Throws InputError if it cannot be run.
  static Binary Inspect(const std::string& flag, const std::filesystem::path& path);

  // Throws InputError if it is known to be built for another minor release than the image's `tag`.
  void RequireVersionMatches(const std::string& tag) const;
  // Throws the InputError that says that a build of `built_as` does not fit `tag`.
  [[noreturn]] void FailAsWrongVersion(const std::string& built_as, const std::string& tag) const;

  std::string flag;
  std::filesystem::path path;
  // ARC's build.Version, if Go recorded the linker's flags, which it does not under -trimpath.
  std::string version;
  // Of the file, so that a result can say exactly what ran.
  std::string sha256;
  // Only a Go program can run in virtual time.
  bool is_go = false;
  // It needs to be told which of its programs to be, and of which release.
  bool is_arcsim = false;
  // If it is a script, the files that it names by absolute path.
  Strings referenced_files;
};

}  // namespace arcsim::exec
