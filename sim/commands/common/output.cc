#include "sim/commands/common/output.h"

#include <set>

#include "core/base/input_error.h"

namespace arcsim::cli {

void RequireDistinctFiles(const Strings& paths, const Strings& inputs) {
  std::set<std::filesystem::path> seen;
  for (const std::string& path : paths) {
    std::error_code unknown;
    if (path.empty() || std::filesystem::is_other(path, unknown)) continue;
    const auto is_this = [&](const std::string& input) {
      return std::filesystem::equivalent(path, input == "-" ? "/dev/stdin" : input, unknown);
    };
    if (std::ranges::any_of(inputs, is_this))
      throw InputError({path}, "is an input, so no report may replace it");
    const auto file = std::filesystem::weakly_canonical(std::filesystem::absolute(path), unknown);
    if (!unknown && !seen.insert(file).second) throw InputError({path}, "is named for two reports");
  }
}

std::unique_ptr<OutputFile> OpenIfNamed(const std::string& path) {
  return path.empty() ? nullptr : std::make_unique<OutputFile>(path);
}

}  // namespace arcsim::cli
