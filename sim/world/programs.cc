#include "sim/world/programs.h"

#include <fmt/format.h>

#include "controller/legacy/program.h"
#include "controller/listener/program.h"
#include "controller/scaleset/program.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "fakes/github/runner.h"

namespace arcsim::sim {
namespace {

bool HasWord(const cluster::Launch& launch, std::string_view word) {
  const auto is_word = [&](const std::string& written) { return written == word; };
  return std::ranges::any_of(launch.command, is_word) || std::ranges::any_of(launch.args, is_word);
}

void RequireModelled(const std::string& image, const std::string& version, const Strings& known) {
  if (std::ranges::find(known, version) != known.end()) return;
  throw InputError(fmt::format("the tag of the image {} is not a release that arcsim models: {}",
                               image, Join(known, ", ")));
}

}  // namespace

std::optional<ArcBinary> FindArcBinary(const cluster::Launch& launch) {
  const std::string reference = launch.image.substr(0, launch.image.find('@'));
  const Strings parts = Split(reference.substr(reference.rfind('/') + 1), ':');
  if (parts.empty()) return std::nullopt;
  const std::string tag = parts.size() > 1 ? parts.back() : "latest";
  if (HasWord(launch, "/ghalistener")) return ArcBinary{.listener = true, .tag = tag};
  const bool starts_manager = launch.command.empty() || launch.command.front() == "/manager";
  const bool is_arc = parts.front() == "gha-runner-scale-set-controller" ||
                      HasWord(launch, "--auto-scaling-runner-set-only");
  return is_arc && starts_manager ? std::optional(ArcBinary{.tag = tag}) : std::nullopt;
}

std::optional<Program> FindProgram(const cluster::Launch& launch, const releases::Overrides& traits,
                                   const Timings& timings) {
  if (const auto binary = FindArcBinary(launch)) {
    RequireModelled(launch.image, binary->tag, releases::Versions());
    const auto run = binary->listener ? listener::RunListener : scaleset::RunController;
    return [run, release = releases::Release{binary->tag, traits}](Process& process) {
      return run(process, release);
    };
  }
  if (const auto version = legacy::VersionOfImage(launch.image)) {
    RequireModelled(launch.image, *version, legacy::Versions());
    return [version](Process& process) { return legacy::RunController(process, *version); };
  }
  if (!launch.init && github::IsRunner(launch.command, launch.args, launch.env)) {
    return [timings, image = launch.image](Process& process) {
      return github::RunRunner(process, timings, image);
    };
  }
  return std::nullopt;
}

}  // namespace arcsim::sim
