#pragma once

#include <optional>
#include <string_view>

#include "controller/charts/charts.h"

// How to tell ARC's charts, values and objects from everything else in a repository.
namespace arcsim::setup {

// The chart that a name, a path or a URL ends with, before any tag or version of an archive.
std::optional<charts::Chart> ChartNamedBy(std::string_view reference);
// Upstream's name for it.
std::string_view UpstreamName(charts::Chart chart);

// Whether these are values with a key that only the scale-set chart, or only the legacy one, has.
bool AreScaleSetValues(const Json& values);
bool AreLegacyValues(const Json& values);

// Whether the text names one of ARC's charts or API groups, or has a scale set's values.
bool MentionsArc(std::string_view text);
bool MentionsArc(const Json& value);

// Why an install or an object of ARC's legacy mode is refused.
std::string LegacyRefusal(std::string_view what);

}  // namespace arcsim::setup
