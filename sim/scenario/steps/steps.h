#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/input/keys.h"
#include "sim/scenario/file_cache.h"
#include "sim/scenario/scenario.h"
#include "sim/world/helm.h"

namespace arcsim::sim {

// What reading a step may look at and add to: the scenario so far, and what its steps have named.
struct ScenarioBuilder {
  // The path that a node names, from the scenario's folder. It must exist.
  std::filesystem::path PathOf(const Node& node) const;

  Scenario& scenario;
  FileCache& files;
  // These include the step that is being read. A step with no name has "".
  Strings step_names;
  // The names that `save` has given to values.
  Strings saved;
  Strings fault_names;
  std::vector<HelmRelease> releases;
};

// A row of the table of steps. The reader of scenarios, `arcsim schema` and `arcsim explore` all
// work from it.
struct StepKind {
  // The key that names it, such as "install".
  std::string verb;
  // Its value is a map of these keys, which are checked before `read` is called...
  Keys keys;
  // ...or else has this JSON Schema, and `read` checks all of it.
  Json schema;
  // Reads the value, and returns what the step will do. Throws InputError.
  Action (*read)(const Node& value, ScenarioBuilder& builder) = nullptr;

  // Only such a step takes `as` and `error`.
  bool makes_requests = false;
  // It is there to pass or fail. `run` wants one in a scenario, and `explore` makes it a wait.
  bool is_assertion = false;
  // It removes ARC's objects and with them the signs of a bug, so `explore` checks before it.
  bool tears_down = false;
  // The keys whose values are paths, or "" if the value itself may be. `explore` rewrites them when
  // it writes the scenario to another folder.
  Strings path_keys;
};

// The table. It is the lists below, each of which is in a file with its steps' code.
const std::vector<StepKind>& StepKinds();
std::vector<StepKind> ChartSteps();
std::vector<StepKind> ObjectSteps();
std::vector<StepKind> NodeSteps();
std::vector<StepKind> RoleSteps();
std::vector<StepKind> JobSteps();
std::vector<StepKind> WaitSteps();
std::vector<StepKind> FaultSteps();
std::vector<StepKind> ExpectationSteps();

// The row for an item of `steps` that has been read without error.
const StepKind& KindOfStep(const Json& step);

// The JSON Schema of an item of `steps`.
Json StepSchema();

// Reads an item of `steps`, and adds it to the scenario. Throws InputError.
void ReadStep(const Node& node, ScenarioBuilder& builder);

// The key `limit`, and its value in a step, which by default is no limit.
Key LimitKey();
std::size_t ReadLimit(const Node& node);

}  // namespace arcsim::sim
