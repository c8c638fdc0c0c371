#include "sim/world/programs.h"

#include <fmt/format.h>

#include "controller/legacy/program.h"
#include "controller/listener/program.h"
#include "controller/names/programs.h"
#include "controller/releases/release_name.h"
#include "controller/scaleset/program.h"
#include "core/base/input_error.h"
#include "core/base/text.h"

namespace arcsim::sim {
namespace {

[[noreturn]] void RefuseTag(const std::string& image, const std::string& advice) {
  throw InputError(fmt::format("the tag of the image {} is not a release that arcsim models; {}",
                               image, advice));
}

}  // namespace

std::optional<ArcBinary> FindArcBinary(const cluster::Launch& launch) {
  const auto found = names::IdentifyProgram(launch.image, launch.command, launch.args);
  if (!found || found->program == names::Program::kLegacyController) return std::nullopt;
  return ArcBinary{.listener = found->program == names::Program::kListener, .tag = found->version};
}

std::optional<Program> FindProgram(const cluster::Launch& launch, const releases::Overrides& traits,
                                   const Timings& timings, const github::RunnerHost& host) {
  if (const auto found = names::IdentifyProgram(launch.image, launch.command, launch.args)) {
    if (found->program == names::Program::kLegacyController) {
      if (std::ranges::count(legacy::Versions(), found->version) == 0) {
        RefuseTag(launch.image, "those are " + Join(legacy::Versions(), " and "));
      }
      return [version = found->version](Process& process) {
        return legacy::RunController(process, version);
      };
    }
    if (!releases::IsKnownVersion(found->version)) {
      RefuseTag(launch.image, releases::AdviceOnUnknownRelease(found->version));
    }
    const auto run = found->program == names::Program::kListener ? listener::RunListener
                                                                 : scaleset::RunController;
    return [run, release = releases::Release{found->version, traits}](Process& process) {
      return run(process, release);
    };
  }
  if (!launch.init && github::IsRunner(launch.command, launch.args, launch.env)) {
    return [&timings, host, image = launch.image](Process& process) {
      return github::RunRunner(process, timings, image, host);
    };
  }
  return std::nullopt;
}

}  // namespace arcsim::sim
