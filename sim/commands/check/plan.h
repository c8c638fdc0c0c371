#pragma once

#include <string>
#include <vector>

#include "sim/setup/scenario_text.h"

namespace arcsim::check {

struct CheckOptions {
  // The release to rehearse an upgrade to, or "" for none.
  std::string upgrade_to;
  // Whether the upgrade uninstalls everything first, as GitHub documents, or is done in place.
  bool reinstall = false;
};

// An ordinary scenario's step, and what `check` does about it besides.
struct PlannedStep : setup::WrittenStep {
  enum class Role {
    kPlain,
    // It expects no findings. `check` collects them and goes on, so as to show those of every
    // phase.
    kCollectsFindings,
    // It acts on an object that the controller may have deleted, which a finding has then already
    // reported.
    kMayFindNothing,
    kBeginsUpgrade,
    // The wait between the controllers' upgrade and the scale sets'.
    kAwaitsNewController,
    kEndsUpgrade,
  };

  // Such as "install" or "run jobs".
  std::string phase;
  Role role = Role::kPlain;
  // For kCollectsFindings: the ids of findings that do not count.
  Strings ignored_ids;
};

// Install, run jobs, change the runner template, run jobs, perhaps upgrade and run jobs again, and
// uninstall. Throws InputError if a chart refuses its values.
std::vector<PlannedStep> PlanCheck(setup::Setup setup, const CheckOptions& options);

}  // namespace arcsim::check
