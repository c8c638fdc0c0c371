#include "fakes/cluster/kubelet/scripts.h"

#include <re2/re2.h>

#include "core/base/text.h"
#include "fakes/cluster/conditions.h"

namespace arcsim::cluster {

int ScriptedExitCode(const Launch& launch) {
  static const RE2 ends_in_exit(R"(\S*sh -\w*c (?:[^|&]*[;\n])?\s*exit (\d{1,3});?\s*)");
  const std::string line(Trim(Join(launch.command, " ") + " " + Join(launch.args, " ")));
  int code = line == "false" || line == "/bin/false" ? 1 : 0;
  if (line.find("exit") == line.rfind("exit")) RE2::FullMatch(line, ends_in_exit, &code);
  return code % 256;
}

std::optional<Duration> PreStopSleep(const Json& container) {
  const Json& hook = At(container, "lifecycle", "preStop");
  if (Has(hook, "sleep")) return SecondsOf(At(hook, "sleep", "seconds"));
  if (!Has(hook, "exec")) return std::nullopt;
  static const RE2 sleeps(
      R"((?:\S*sh -\w*c\s+(?:echo [^;&|\n]*(?:;|&&|\n)\s*)*)?(?:\S*/)?sleep ([\d.]+)([smh]?);?\s*)");
  std::string amount;
  std::string unit;
  if (!RE2::FullMatch(Join(ToStrings(At(hook, "exec", "command")), " "), sleeps, &amount, &unit)) {
    return std::nullopt;
  }
  return ParseDuration(amount + (unit.empty() ? "s" : unit));
}

}  // namespace arcsim::cluster
