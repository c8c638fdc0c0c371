#include "sim/scenario/unknown_key.h"

#include <algorithm>
#include <optional>

#include "controller/names/programs.h"
#include "core/base/pasted_text.h"
#include "core/base/text.h"

namespace arcsim::sim {
namespace {

using charts::Chart;

std::string LastKeyOf(const std::string& path) { return path.substr(path.rfind('.') + 1); }

std::string ParentPathOf(const std::string& path) {
  return Contains(path, ".") ? path.substr(0, path.rfind('.')) : "";
}

bool ChartReads(Chart chart, const releases::Release& release, const std::string& path) {
  return std::ranges::count(charts::KnownValues(chart, release), path) > 0;
}

// Many charts have keys for these. The scale-set chart takes them only as part of its pod template.
std::optional<std::string> PlaceInPodTemplate(const std::string& key) {
  if (IsOneOf(key, {"affinity", "dnsConfig", "dnsPolicy", "hostAliases", "hostNetwork",
                    "imagePullSecrets", "nodeSelector", "priorityClassName", "restartPolicy",
                    "runtimeClassName", "securityContext", "serviceAccountName",
                    "terminationGracePeriodSeconds", "tolerations", "topologySpreadConstraints"})) {
    return "template.spec." + key;
  }
  if (IsOneOf(key, {"args", "command", "env", "envFrom", "image", "imagePullPolicy", "resources",
                    "volumeMounts"})) {
    return "template.spec.containers[0]." + key;
  }
  if (key == "podLabels") return "template.metadata.labels";
  if (key == "podAnnotations") return "template.metadata.annotations";
  if (key == "podSecurityContext") return "template.spec.securityContext";
  if (key == "serviceAccount") return "template.spec.serviceAccountName";
  return std::nullopt;
}

// Where the chart has the same key: below the same parent, or else in the only place that has it.
std::optional<std::string> PlaceOfSameKey(const charts::UnreadValue& unread, const Strings& known) {
  Strings places;
  for (const std::string& path : known) {
    if (LastKeyOf(path) != unread.key) continue;
    if (!unread.parent.empty() && path.starts_with(unread.parent + ".")) return path;
    places.push_back(path);
  }
  const bool says_little = IsOneOf(unread.key, {"create", "key", "name", "type", "url"});
  if (std::ranges::count(places, unread.key) > 0) return unread.key;
  return places.size() == 1 && !says_little ? std::optional(places.front()) : std::nullopt;
}

// A key that has gone has usually moved, or has gained a prefix.
reports::Remedy ReplaceRemovedKey(const std::string& key, const Strings& known) {
  for (const std::string& path : known) {
    if (Lower(path).ends_with(Lower(key))) return {"write-value-at", {{"known", path}}};
  }
  return {"remove-value"};
}

std::optional<WhyIgnored> ExplainByRelease(const charts::UnreadValue& unread,
                                           const charts::Installation& installation,
                                           const Strings& known) {
  std::optional<std::string> last;
  bool is_later = false;
  for (const std::string& version : releases::Versions()) {
    if (version == installation.release.version) {
      is_later = true;
    } else if (ChartReads(installation.chart, {version}, unread.path())) {
      const Json first = {{"release", version}};
      if (is_later)
        return WhyIgnored{{{"key-too-new", "", first}}, {"upgrade-or-remove-value", first}};
      last = version;
    }
  }
  if (!last) return std::nullopt;
  return WhyIgnored{{{"key-removed", "", {{"release", *last}}}},
                    ReplaceRemovedKey(unread.key, known)};
}

std::optional<std::string> NearestSibling(const charts::UnreadValue& unread, const Strings& known) {
  Strings siblings;
  for (const std::string& path : known) {
    if (ParentPathOf(path) == unread.parent) siblings.push_back(LastKeyOf(path));
  }
  const std::optional<std::string> nearest = NearestSpelling(unread.key, siblings);
  if (!nearest) return std::nullopt;
  return charts::UnreadValue{unread.parent, *nearest}.path();
}

}  // namespace

WhyIgnored ExplainUnknownKey(const charts::UnreadValue& unread,
                             const charts::Installation& installation) {
  if (const std::string_view character = NamePastedCharacter(unread.key); !character.empty()) {
    return {{{"key-unknown"}, {"pasted-character", "", {{"character", character}}}},
            {"retype-line"}};
  }
  const Strings known = charts::KnownValues(installation.chart, installation.release);
  if (Contains(unread.key, ".")) {
    const std::string first =
        charts::UnreadValue{unread.parent, Split(unread.key, '.').front()}.path();
    if (std::ranges::count(known, first) > 0) return {{{"key-has-dots"}}, {"nest-keys"}};
  }
  if (auto why = ExplainByRelease(unread, installation, known)) return *std::move(why);

  const bool is_scale_set = installation.chart == Chart::kScaleSet;
  std::optional<std::string> place = PlaceOfSameKey(unread, known);
  if (is_scale_set && IsOneOf(unread.parent, {"", "template"})) {
    if (auto in_pod = PlaceInPodTemplate(unread.key)) place = std::move(in_pod);
  }
  if (place) {
    const Json evidence = {{"known", *place}};
    return {{{"key-misplaced", "", evidence}}, {"write-value-at", evidence}};
  }
  if (ChartReads(is_scale_set ? Chart::kController : Chart::kScaleSet, installation.release,
                 unread.path())) {
    const Json other = {{"chart", is_scale_set ? names::kControllerChart : names::kScaleSetChart}};
    return {{{"key-of-other-chart", "", other}}, {"move-to-other-chart", other}};
  }
  if (const std::optional<std::string> nearest = NearestSibling(unread, known)) {
    const Json evidence = {{"known", *nearest}};
    return {{{"key-misspelt", "", evidence}}, {"write-value-at", evidence}};
  }
  if (is_scale_set && Contains(Lower(unread.key), "dind")) {
    return {{{"dind-not-configurable"}}, {"write-dind-template"}};
  }
  return {{{"key-unknown"}}, {"remove-value"}};
}

}  // namespace arcsim::sim
