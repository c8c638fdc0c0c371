#include "sim/commands/common/load_flags.h"

#include <fmt/format.h>

#include "reports/escape.h"
#include "sim/commands/common/console.h"

namespace arcsim::cli {

sim::LoadOptions LoadFlags::LaidOver(sim::LoadOptions options) const {
  options.seed = seed;
  if (arc == "all") {
    options.releases = releases::Versions();
  } else if (!arc.empty()) {
    options.releases = {sim::ReadReleaseFlag("--arc", arc, options)};
  }
  for (const std::string& text : overrides) {
    options.overrides.push_back(sim::ValueOverride::ParseFlag(text));
  }
  return options;
}

sim::Scenario RequireScenario(sim::Entry entry) {
  if (const auto* refusal = std::get_if<reports::ScenarioResult>(&entry))
    throw refusal->ToInputError();
  return std::get<sim::Scenario>(std::move(entry));
}

void FlagWarnings::Print(const sim::Scenario& scenario) {
  for (const reports::Warning& warning : scenario.flag_warnings) {
    const std::string text = fmt::format("{}: {}", warning.location.ToString(), warning.Text());
    if (printed_.insert(text).second) PrintError("arcsim: warning: {}\n", reports::Printable(text));
  }
}

}  // namespace arcsim::cli
