#pragma once

#include "reports/results.h"

namespace arcsim::reports {

// A result of `run` or `bench` as the JSON report has it. Throws InputError for a code that this
// release does not have.
ScenarioResult ResultFromJson(const Json& json);
RecordedWaits RecordedWaitsFromJson(const Json& json);

// 0 for anything but a number.
double NumberOf(const Json& value);
Duration DurationOf(const Json& seconds);

}  // namespace arcsim::reports
