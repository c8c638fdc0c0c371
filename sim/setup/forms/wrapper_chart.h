#pragma once

#include "sim/setup/reading.h"

// A chart of the user's own that has ARC's charts as dependencies, or is a copy of one.
namespace arcsim::setup {

bool IsChartFolder(const Path& folder);
bool IsCopyOfArcChart(SourceFiles& files, const Path& folder);
// Whether the chart in this folder is one of ARC's, or depends on one.
bool ChartHoldsArc(SourceFiles& files, const Path& folder);

// Adds ARC's installs for a release of the chart in `folder`. `release` has its name, namespace
// and the values that go over the chart's own. Throws InputError.
void ReadChartRelease(Reading& reading, const Path& folder, const Install& release);

// The same for a chart that no file installs. Each other values file beside its own is taken for an
// environment, unless the command line names some.
void ReadChartOnItsOwn(Reading& reading, const Path& folder, const Origin& origin);

}  // namespace arcsim::setup
