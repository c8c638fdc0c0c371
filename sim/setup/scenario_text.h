#pragma once

#include <string>
#include <vector>

#include "sim/setup/setup.h"

// Turns a set-up into an ordinary scenario of the latest format.
namespace arcsim::setup {

// An item of a scenario's `steps`, such as {wait: 1m}.
struct WrittenStep {
  Json step;
  // Where the user's files declare what it acts on, if they do.
  Location location;
};

// A scenario's keys but for `name` and `steps`: `format`, `arc`, `seed`, `cluster` and so on.
Json ScenarioSettings(const Setup& setup);

// Makes the namespaces and CRDs, and then applies and installs everything, with no waiting. The
// scale sets go last. Throws InputError if a chart refuses its values.
std::vector<WrittenStep> InstallSteps(const Setup& setup);

WrittenStep InstallStep(const Install& install, const std::string& scenario_release);

// Whether a manifest is an AutoscalingRunnerSet, or goes when one is uninstalled.
bool BelongsToScaleSet(const SharedJson& manifest);

// The text of the scenario's file, with credentials replaced as sim::ReplaceCredentials does.
std::string ScenarioYaml(const Json& settings, const std::vector<WrittenStep>& steps);

}  // namespace arcsim::setup
