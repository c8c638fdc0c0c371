#include "sim/scenario/ignored_values.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/releases/chart_traits.h"
#include "controller/releases/release_name.h"
#include "core/base/pasted_text.h"
#include "core/base/text.h"
#include "sim/findings/finding_table.h"
#include "sim/scenario/unknown_key.h"
#include "sim/world/chart_folder.h"

namespace arcsim::sim {
namespace {

// Whether `place` holds a copy of the value, as an alias or a merge key (<<) would make one.
bool HoldsCopy(const Json& place, const Json& value) {
  const auto is_merged = [&](const auto& entry) { return At(place, entry.first) == entry.second; };
  if (value.is_object() ? std::ranges::all_of(AsEntries(value), is_merged) : place == value)
    return true;
  return std::ranges::any_of(AsItems(place),
                             [&](const Json& item) { return HoldsCopy(item, value); }) ||
         std::ranges::any_of(AsEntries(place),
                             [&](const auto& entry) { return HoldsCopy(entry.second, value); });
}

// Anchors are gone once values are parsed, so this goes by the names that people give their holders
// and by the copies that aliases leave. Equal numbers are too common to be a sign.
bool SeemsToHoldAnchor(const charts::UnreadValue& unread, const Json& read_values) {
  if (unread.key.starts_with("x-") || unread.key.starts_with('.') || unread.key.starts_with('_'))
    return true;
  if (unread.value.is_number() || unread.value.is_boolean()) return false;
  const auto is_copied = [&](const Json& value) {
    return !charts::IsBlank(value) &&
           std::ranges::any_of(AsEntries(read_values),
                               [&](const auto& entry) { return HoldsCopy(entry.second, value); });
  };
  return is_copied(unread.value) ||
         std::ranges::any_of(AsEntries(unread.value), [&](const auto& entry) {
           return entry.second.is_structured() && is_copied(entry.second);
         });
}

// Helm itself reads `global`, and `enabled` as the condition of a wrapper chart's dependency.
bool IsForHelm(const charts::UnreadValue& unread) {
  return unread.path() == "global" || (unread.path() == "enabled" && unread.value == Json(true));
}

// The chart of 0.10.0 has this in its own values.yaml, and reads it from somewhere else.
bool IsUnreadChartDefault(const charts::UnreadValue& unread, const releases::Release& release) {
  const releases::ChartTraits traits = releases::ChartTraitsOf(release);
  return unread.path() == "flags.runnerMaxConcurrentReconciles" && unread.value == Json(2) &&
         traits.runner_concurrency && !traits.concurrency_under_flags;
}

WhyIgnored ExplainWrongType(const charts::UnreadValue& unread) {
  const Json wanted = {{"wanted", unread.wanted}};
  if (unread.wanted != "a number" || !unread.value.is_string()) {
    return {{{"value-of-wrong-type", "", wanted}}, {"write-type", wanted}};
  }
  const std::string& text = AsText(unread.value);
  const reports::Cause is_text{"number-is-text", "", {{"text", text}}};
  if (const std::string_view character = NamePastedCharacter(text); !character.empty()) {
    return {{is_text, {"pasted-character", "", {{"character", character}}}}, {"retype-line"}};
  }
  if (ParseDouble(Trim(text))) return {{is_text}, {"remove-quotes"}};
  return {{is_text}, {"write-type", wanted}};
}

WhyIgnored ExplainUnknownMode(const std::string& mode, const releases::Release& release) {
  WhyIgnored why{{{"container-mode-unknown", "", {{"mode", mode}}}},
                 {"choose-container-mode", {{"modes", charts::ContainerModes(release)}}}};
  if (const std::string_view character = NamePastedCharacter(mode); !character.empty()) {
    why.causes.push_back({"pasted-character", "", {{"character", character}}});
  }
  for (const std::string& version : releases::Versions()) {
    if (std::ranges::count(charts::ContainerModes({version}), mode) == 0) continue;
    why.causes.push_back({"key-too-new", "", {{"release", version}}});
    break;
  }
  return why;
}

WhyIgnored ExplainDropped(const charts::DroppedValue& dropped, const releases::Release& release) {
  using Reason = charts::DroppedValue::Reason;
  const Json setting = {{"setting", dropped.detail}};
  switch (dropped.reason) {
    case Reason::kUnknownMode:
      return ExplainUnknownMode(dropped.detail, release);
    case Reason::kDindContainer:
      return {{{"dind-not-configurable"}}, {"write-dind-template"}};
    case Reason::kDindName:
      return {{{"dind-name-taken", "", {{"name", dropped.detail}}}}, {"write-dind-template"}};
    case Reason::kNeedsSetting:
      return {{{"value-needs-setting", "", setting}}, {"add-setting-or-remove-value", setting}};
    case Reason::kOverruled:
      return {{{"value-overruled", "", setting}}, {"remove-value-or-setting"}};
    case Reason::kReservedKey:
      return {{{"key-reserved"}}, {"remove-value"}};
    case Reason::kZero:
      break;
  }
  return {{{"zero-means-default"}}, {"write-more-than-zero"}};
}

}  // namespace

std::vector<reports::Finding> IgnoredValueFindings(const HelmRelease& release,
                                                   const WorldOptions& options) {
  if (!release.chart || release.chart == charts::Chart::kLegacy || !release.chart_path.empty() ||
      ComesFromChartFolder(options.charts, release)) {
    return {};
  }
  const charts::Installation installation{
      .chart = *release.chart,
      .release = {std::string(releases::WithoutSuffix(release.version)), options.traits},
      .values = release.values};
  std::vector<reports::Finding> findings;
  const auto add = [&](const std::string& path, WhyIgnored why) {
    const std::string object = fmt::format("Helm release {}/{}", release.ns, release.name);
    for (reports::Cause& cause : why.causes) cause.object = object;
    findings.push_back(
        {.id = std::string(kIgnoredValueId),
         .object = object,
         .symptom = {"value-ignored", {{"release", release.version}, {"path", path}}},
         .causes = std::move(why.causes),
         .remedy = {std::move(why.remedy)}});
  };

  const std::vector<charts::UnreadValue> unread_values = charts::UnreadValues(installation);
  Json read_values = release.values;
  for (const charts::UnreadValue& unread : unread_values) {
    if (unread.parent.empty()) read_values.erase(unread.key);
  }
  for (const charts::UnreadValue& unread : unread_values) {
    if (charts::IsBlank(unread.value) || IsForHelm(unread) ||
        IsUnreadChartDefault(unread, installation.release)) {
      continue;
    }
    if (!unread.wanted.empty()) {
      add(unread.path(), ExplainWrongType(unread));
      continue;
    }
    WhyIgnored why = ExplainUnknownKey(unread, installation);
    const reports::CauseCode cause = why.causes.back().code;
    const bool could_hold_anchor =
        unread.parent.empty() &&
        IsOneOf(cause.name(),
                {"key-unknown", "key-misplaced", "key-of-other-chart", "dind-not-configurable"});
    if (!could_hold_anchor || !SeemsToHoldAnchor(unread, read_values))
      add(unread.path(), std::move(why));
  }
  for (const charts::DroppedValue& dropped : charts::DroppedValues(installation)) {
    add(dropped.path, ExplainDropped(dropped, installation.release));
  }
  return findings;
}

const std::string& IgnoredPath(const reports::Finding& finding) {
  return Text(finding.symptom.evidence, "path");
}

std::vector<reports::Finding> NewlyIgnored(std::vector<reports::Finding> findings,
                                           const std::vector<reports::Finding>& known) {
  std::erase_if(findings, [&](const reports::Finding& finding) {
    return std::ranges::count(known, IgnoredPath(finding), IgnoredPath) > 0;
  });
  return findings;
}

}  // namespace arcsim::sim
