#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/scenario/file_cache.h"
#include "sim/scenario/scenario.h"
#include "sim/world/helm.h"

// Each function here reads the value of one kind of step, throwing InputError if it is wrong, and
// returns what the step will do.
namespace arcsim::sim {

// What reading a step may look at and add to: the scenario so far, and what its steps have named.
struct Reading {
  // The path that a node names, from the scenario's folder. It must exist.
  std::filesystem::path PathOf(const Node& node) const;

  Scenario& scenario;
  FileCache& files;
  // With the one being read; a step with no name has "".
  Strings step_names;
  Strings saved;
  Strings fault_names;
  std::vector<HelmRelease> releases;
};

Action ReadInstall(const Node& node, Reading& reading);
Action ReadUpgrade(const Node& node, Reading& reading);
Action ReadUninstall(const Node& node, Reading& reading);

Action ReadApply(const Node& node, Reading& reading);
Action ReadPatch(const Node& node, Reading& reading);
Action ReadDelete(const Node& node, Reading& reading);

Action ReadGrant(const Node& node, Reading& reading);
Action ReadRevoke(const Node& node, Reading& reading);

Action ReadJobs(const Node& node, Reading& reading);
Action ReadCancel(const Node& node, Reading& reading);

// The step's `limit`, or no limit.
std::size_t ReadLimit(const Node& node);

// Reads an item of `steps`, and adds it to the scenario.
void ReadStep(const Node& node, Reading& reading);

}  // namespace arcsim::sim
