#pragma once

#include <string>
#include <vector>

#include "reports/bench/bench_results.h"
#include "sim/commands/bench/sweep.h"

// Reads what `bench` is asked for: --slo and --cost. All of these throw InputError.
namespace arcsim::sim {

Duration ReadDurationFlag(std::string_view flag, std::string_view text);

std::vector<reports::Objective> ReadObjectives(const Strings& flags);

// Before the runs, gives an objective that names an install the name that its scale set has in
// GitHub, and refuses a name that is sure to be wrong.
void ResolveScaleSets(std::vector<reports::Objective>& objectives, const SweepPlan& plan);

// With no flag, it is the price if every node group has one, and otherwise idle runner-hours. A
// cost that some setting's nodes do not give is refused.
double reports::Figures::* ReadCost(const std::string& flag, const SweepPlan& plan);

}  // namespace arcsim::sim
