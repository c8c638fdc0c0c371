#pragma once

#include <optional>
#include <span>
#include <vector>

#include "reports/calibration.h"
#include "sim/commands/calibrate/fit.h"
#include "sim/commands/calibrate/measure.h"

// The reasons to trust a calibration less, which are printed as warnings.
namespace arcsim::calibrate {

// Nothing if every job of the history starts in the scenario.
std::optional<reports::Caveat> FindJobsThatNeverStart(const Replay& baseline);

// For a fitted timing that is implausibly long, short or variable.
void AddFittedTimingCaveats(const FittedTiming& fitted, std::vector<reports::Caveat>& caveats);
// For a dump with too few samples.
void AddDumpCaveats(const Measurements& measured, std::vector<reports::Caveat>& caveats);
// For the start of a runner or of a node, if neither the dump nor the history shows how long it
// takes.
void AddUnknownTimingCaveats(const Replay& baseline, const Measurements& measured,
                             const std::vector<FittedTiming>& fit,
                             std::vector<reports::Caveat>& caveats);
// For held-out jobs that are too few, or whose p95 is too unstable, to validate the fit.
void AddValidationCaveats(const Replay& baseline, std::span<const std::size_t> held_out,
                          std::vector<reports::Caveat>& caveats);

}  // namespace arcsim::calibrate
