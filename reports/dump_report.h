#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/time.h"
#include "reports/finding.h"

namespace arcsim::reports {

// What `arcsim diagnose` makes of a dump of a cluster.
struct DumpReport {
  struct Installed {
    std::string name;  // "namespace/name".
    std::string version;
    // Of a scale set, if the dump lists them.
    std::optional<std::int64_t> runners;
  };
  struct MissingKind {
    std::string plural;
    // Empty if the dump has the kind in no namespace.
    std::string ns;
  };
  // What would let the checkers say more.
  struct Lacks {
    std::vector<MissingKind> kinds;
    bool controller_namespace = false;
    bool controller_log = false;
    Strings listener_logs;
  };
  struct ShortRunnerSet {
    std::string name;
    std::int64_t runners = 0;
    std::int64_t wanted = 0;
  };
  // The scenario that --out wrote, and how it played.
  struct Scenario {
    std::string file;
    // What it replaces or leaves out.
    Strings notes;
    std::vector<Finding> findings;
    // For each of the dump's findings, whether the scenario has one with the same cause.
    std::vector<bool> shown;
    // Why it could not be played to its end, if it could not.
    std::string error;
  };

  Time now;
  Time newest;
  bool now_was_given = false;
  std::int64_t objects = 0;
  Strings logs;
  std::vector<Installed> controllers;
  std::vector<Installed> scale_sets;
  bool has_legacy = false;
  Strings releases_without_scale_set;
  // One moment cannot show whether these two are a fault. The second has, for a runner set, how
  // many of its runners have lately come and gone.
  std::vector<ShortRunnerSet> short_of_runners;
  std::map<std::string, std::int64_t> churning;
  std::vector<Finding> findings;
  // What has not yet lasted long enough to be a finding.
  std::vector<Finding> too_new;
  Lacks lacks;
  Strings kubectl_errors;
  Strings unattributed_logs;
  std::optional<Scenario> scenario;
};

std::string ShowDumpReport(const DumpReport& report);
// Its `scenario`, which must be set.
std::string ShowWrittenScenario(const DumpReport& report);
Json ToJson(const DumpReport& report);

}  // namespace arcsim::reports
