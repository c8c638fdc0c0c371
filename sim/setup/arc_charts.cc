#include "sim/setup/arc_charts.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "core/base/text.h"

namespace arcsim::setup {

using charts::Chart;

std::optional<Chart> ChartNamedBy(std::string_view reference) {
  static const RE2 last_part(R"((?:.*/)?([a-z-]+?)(?:-\d[\w.+-]*\.tgz|[:@][^/]*)?/?)");
  std::string name;
  if (!RE2::FullMatch(std::string(Trim(reference)), last_part, &name)) return std::nullopt;
  for (const Chart chart : {Chart::kController, Chart::kScaleSet, Chart::kLegacy}) {
    if (name == UpstreamName(chart)) return chart;
  }
  return std::nullopt;
}

std::string_view UpstreamName(Chart chart) {
  if (chart == Chart::kLegacy) return names::kLegacyChart;
  return chart == Chart::kController ? names::kControllerChart : names::kScaleSetChart;
}

bool AreScaleSetValues(const Json& values) {
  for (const char* key :
       {"githubConfigUrl", "githubConfigSecret", "runnerScaleSetName", "minRunners", "maxRunners",
        "containerMode", "listenerTemplate", "listenerMetrics", "controllerServiceAccount",
        "scaleSetLabels", "githubServerTLS"}) {
    if (values.contains(key)) return true;
  }
  return false;
}

bool AreLegacyValues(const Json& values) {
  return At(values, "authSecret").is_object() || Has(values, "githubWebhookServer");
}

bool MentionsArc(std::string_view text) {
  return Contains(text, names::kScaleSetChart) || Contains(text, names::kLegacyGroup) ||
         Contains(text, names::kGroup) || Contains(text, "githubConfigUrl") ||
         Contains(text, "runnerScaleSetName") || Contains(text, names::kScaleSetModeFlag) ||
         text.ends_with(names::kLegacyChart);
}

bool MentionsArc(const Json& value) {
  if (value.is_string()) return MentionsArc(std::string_view(AsText(value)));
  return AreScaleSetValues(value) || std::any_of(value.begin(), value.end(), [](const Json& part) {
           return MentionsArc(part);
         });
}

std::string LegacyRefusal(std::string_view what) {
  return fmt::format(
      "{} of ARC's legacy mode, which `check` does not cover; a scenario can install the legacy "
      "chart and a RunnerDeployment, or name only the files of your scale sets",
      what);
}

}  // namespace arcsim::setup
