#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/file_cache.h"
#include "sim/scenario/scenario.h"

namespace arcsim::sim {

// What the command line sets for every scenario.
struct LoadOptions {
  std::optional<std::uint64_t> seed;
  // Each variant that does not set its own `arc` is run on each of these.
  Strings releases;
  // So is each variant that does. The suffix of the `arc` that is replaced is then kept, since it
  // says how the chart is delivered and not which release it is.
  bool replaces_every_arc = false;
  std::vector<ValueOverride> overrides;
  // Laid over each variant's own settings; see setting_override.h.
  std::vector<ValueOverride> setting_overrides;
  // For the timings that a scenario does not give.
  Timings default_timings;
  // A folder of upstream's charts, in place of the built-in `controller` and `scale-set`.
  // `{version}` in it is replaced by the version of each install.
  std::string charts;
  // Lets `arc`, `version` and `releases` be any text, such as a branch's name. arcsim has no model
  // or chart of such a version, so it takes `charts` and real binaries to play.
  bool any_version = false;
};

// Every variant of a scenario, in the order written, on every release asked for. Paths are relative
// to the node's file. A variant that names an unknown release is given once, with its `refusal`.
// Throws InputError for any other mistake.
std::vector<Scenario> LoadVariants(const Node& root, const LoadOptions& options, FileCache& files);

// The same, but if every variant is refused, it throws the first one's error.
std::vector<Scenario> LoadScenario(const Node& root, const LoadOptions& options, FileCache& files);

// Throws InputError unless the value of this flag is empty or names a release that arcsim models.
void RequireRelease(std::string_view flag, const std::string& release);

// The version that a flag names, with `latest` resolved, or "" if the flag was not given. Throws
// InputError unless scenarios that are loaded with `options` can be played on it.
std::string ReadReleaseFlag(std::string_view flag, const std::string& release,
                            const LoadOptions& options = {});

// The one document that a scenario's text must hold. Throws InputError.
Node ParseScenarioText(std::string_view text, const std::string& file);

}  // namespace arcsim::sim
