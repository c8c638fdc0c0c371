#include "sim/scenario/name_fields.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

struct NameField {
  // A subject's name or an object's kind. Empty stands for every subject that has such a field.
  std::string_view of;
  // Dotted, without lists' items or a leading `metadata`. With a dot in front, it is a path's end.
  std::string_view path;
  NameKind kind;
  bool may_not_exist = false;
};

constexpr bool kMayNotExist = true;

constexpr auto kNameFields = std::to_array<NameField>({
    {"", "namespace", NameKind::kNamespace},
    {"", "scaleSet", NameKind::kScaleSet},
    {"jobs", "runsOn", NameKind::kRunsOn},
    {"scaleSets", "name", NameKind::kScaleSet},
    {"scaleSets", "labels", NameKind::kRunsOn},
    {"requests", "user", NameKind::kUser},
    {"requests", "group", NameKind::kApiGroup},
    {"requests", "resource", NameKind::kResource},
    {"logs", "container", NameKind::kContainer},
    {"metrics", "name", NameKind::kMetric},
    {"metrics", "labels.namespace", NameKind::kNamespace},
    {"metrics", "labels.name", NameKind::kScaleSet, kMayNotExist},
    {"objects", "apiVersion", NameKind::kApiVersion},
    {"objects", "labels.actions.github.com/scale-set-name", NameKind::kScaleSet},
    {"objects", "labels.actions.github.com/scale-set-namespace", NameKind::kNamespace},
    {"objects", ".namespace", NameKind::kNamespace, kMayNotExist},
    {"objects", ".serviceAccountName", NameKind::kServiceAccount, kMayNotExist},
    {"objects", "subjects.name", NameKind::kServiceAccount, kMayNotExist},
    {"objects", "rules.apiGroups", NameKind::kApiGroup, kMayNotExist},
    {"objects", ".containers.name", NameKind::kContainer, kMayNotExist},
    {"objects", ".initContainers.name", NameKind::kContainer, kMayNotExist},
    {"objects", ".containerStatuses.name", NameKind::kContainer},
    {"objects", ".initContainerStatuses.name", NameKind::kContainer},
    {"objects", "spec.runnerScaleSetName", NameKind::kScaleSet},
    {"objects", "spec.autoscalingRunnerSetName", NameKind::kScaleSet},
    {"AutoscalingRunnerSet", "name", NameKind::kScaleSet},
    {"CustomResourceDefinition", "spec.group", NameKind::kApiGroup, kMayNotExist},
    {"Namespace", "name", NameKind::kNamespace, kMayNotExist},
    {"ServiceAccount", "name", NameKind::kServiceAccount, kMayNotExist},
});

// In the order of NameKind.
constexpr auto kNameKindWords = std::to_array<std::string_view>(
    {"namespace", "account", "ServiceAccount", "API group", "apiVersion", "resource", "label key",
     "container", "scale set", "`runsOn` label", "metric", "metric label"});

}  // namespace

std::vector<NameUse> NameUsesOf(const Filter& filter, const Term& term) {
  Strings path = term.path;
  std::erase(path, kAnyItem);
  if (!path.empty() && path.front() == "metadata") path.erase(path.begin());

  std::vector<NameUse> uses;
  if (path.size() >= 2 && path[path.size() - 2] == "labels") {
    const bool of_metric = filter.subject == Subject::kMetrics;
    uses.push_back(
        {of_metric ? NameKind::kMetricLabel : NameKind::kLabelKey, {.operand = path.back()}});
  }
  if (!term.TestsText() || AsText(term.operand).empty()) return uses;
  const std::string dotted = Join(path, ".");
  const auto* field = std::ranges::find_if(kNameFields, [&](const NameField& row) {
    return (row.of.empty() || row.of == Name(filter.subject) || row.of == filter.kind) &&
           (row.path.starts_with('.') ? dotted.ends_with(row.path) : dotted == row.path);
  });
  if (field != kNameFields.end()) uses.push_back({field->kind, term, field->may_not_exist});
  return uses;
}

std::optional<std::string> ExplainUnknownName(const NameUse& use, const KnownNames& known,
                                              bool labels_ignore_case) {
  const Strings names = known.Of(use.kind);
  if (use.term.AcceptsAny(names, labels_ignore_case && use.kind == NameKind::kRunsOn))
    return std::nullopt;
  const std::string& written = AsText(use.term.operand);
  const bool is_whole = use.term.operation.empty();
  if (use.may_not_exist && !(is_whole && NearestSpelling(written, names))) return std::nullopt;
  return fmt::format("the run never had {} {} {}{}{}", is_whole ? "the" : "any",
                     kNameKindWords.at(static_cast<std::size_t>(use.kind)),
                     is_whole ? "" : "that matches ", Quote(written), Suggestion(written, names));
}

}  // namespace arcsim::sim
