#pragma once

#include <cstdlib>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include "core/base/files.h"
#include "core/base/json_parse.h"
#include "core/net/real/scratch_folder.h"

namespace arcsim::cli {

// Runs the built program in a folder of its own, as a user would.
class ProgramTest : public ::testing::Test {
 protected:
  struct Ran {
    int status = 0;
    std::string output;  // Both streams.
  };

  // `arguments` is read by a shell, and `environment` stands before the program's name.
  Ran Arcsim(const std::string& arguments, const std::string& environment = "") const {
    const std::filesystem::path program =
        std::filesystem::canonical("/proc/self/exe").parent_path() / "../arcsim";
    return Shell(
        fmt::format("GITHUB_ACTIONS= {} '{}' {}", environment, program.string(), arguments));
  }

  Ran Shell(const std::string& line) const {
    const std::string command =
        fmt::format("cd '{}' && {} >.output 2>&1", PathOf("").string(), line);
    const int status = std::system(command.c_str());  // NOLINT(concurrency-mt-unsafe): one thread.
    return {WEXITSTATUS(status), Read(".output")};
  }

  std::filesystem::path PathOf(const std::string& name) const { return folder_.path() / name; }

  void Write(const std::string& name, std::string_view content) const {
    std::filesystem::create_directories(PathOf(name).parent_path());
    WriteFile(PathOf(name), content);
  }

  std::string Read(const std::string& name) const { return ReadFile(PathOf(name)); }
  Json ReadJson(const std::string& name) const { return *ParseJson(Read(name)); }

 private:
  net::ScratchFolder folder_;
};

}  // namespace arcsim::cli
