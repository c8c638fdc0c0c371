#include "sim/exec/binary.h"

#include <fmt/format.h>
#include <re2/re2.h>
#include <unistd.h>

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/base/text.h"

namespace arcsim::exec {
namespace {

namespace fs = std::filesystem;

bool IsFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::string RecordedVersion(std::string_view content) {
  static const RE2 setting(R"(/build\.Version=([\w.+-]+))");
  const std::size_t flags = content.find("\nbuild\t-ldflags=");
  if (flags == std::string_view::npos) return "";
  const std::string line(content.substr(flags, content.find('\n', flags + 1) - flags));
  std::string version;
  RE2::PartialMatch(line, setting, &version);
  return version;
}

Strings FilesNamedIn(const std::string& script) {
  static const RE2 absolute_path(R"((?:^|[\s"'=!])(/[\w./+@-]+))");
  Strings files;
  re2::StringPiece rest(script);
  for (std::string path; RE2::FindAndConsume(&rest, absolute_path, &path);) {
    if (!path.starts_with("/proc/") && IsFile(path)) files.push_back(path);
  }
  return files;
}

// Empty for what is not a release's number, such as "dev".
std::string MinorRelease(const std::string& version) {
  static const RE2 numbered(R"(^(\d+\.\d+)\.\d)");
  std::string minor;
  RE2::PartialMatch(version, numbered, &minor);
  return minor;
}

}  // namespace

Binary Binary::Inspect(const std::string& flag, const fs::path& path) {
  if (!IsFile(path)) throw InputError(fmt::format("{}: there is no file {}", flag, path.string()));
  if (access(path.c_str(), X_OK) != 0) {
    throw InputError(fmt::format("{}: {} is not executable", flag, path.string()));
  }
  Binary binary{.flag = flag, .path = fs::canonical(path)};
  binary.is_arcsim =
      binary.path.filename() == "arcsim" || fs::equivalent(binary.path, "/proc/self/exe");
  const std::string content = ReadFile(path);
  binary.sha256 = Sha256Hex(content);
  if (binary.is_arcsim) return binary;

  if (content.starts_with("#!")) {
    binary.referenced_files = FilesNamedIn(content);
  } else if (content.starts_with("\177ELF")) {
    binary.version = RecordedVersion(content);
    binary.is_go = Contains(content, "\xff Go buildinf:");
  } else {
    throw InputError(
        fmt::format("{}: {} is neither a Linux program nor a script", flag, path.string()));
  }
  return binary;
}

void Binary::RequireVersionMatches(const std::string& tag) const {
  const std::string built = MinorRelease(version);
  const std::string wanted = MinorRelease(tag);
  if (!built.empty() && !wanted.empty() && built != wanted) FailAsWrongVersion(version, tag);
}

void Binary::FailAsWrongVersion(const std::string& built_as, const std::string& tag) const {
  throw InputError(fmt::format(
      "{}: {} was built as version {}, which does not fit the chart's {}; choose the chart with "
      "--arc, or bring a binary whose build.Version is {}",
      flag, path.string(), built_as, tag, tag));
}

}  // namespace arcsim::exec
