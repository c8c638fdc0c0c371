#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/go_text.h"
#include "fakes/apiserver/admission/plugins.h"
#include "fakes/apiserver/admission/quota_usage.h"

namespace arcsim::apiserver {
namespace {

// One entry of a LimitRange, checked against the requests and limits of one container, pod or
// claim.
class LimitCheck {
 public:
  LimitCheck(const Json& range, Quantities requests, Quantities limits)
      : range_(range),
        type_(Text(range, "type")),
        requests_(std::move(requests)),
        limits_(std::move(limits)) {}

  void AddViolations(Strings& violations) const {
    const auto add = [&](std::string violation) {
      if (!violation.empty()) violations.push_back(std::move(violation));
    };
    for (const auto& [name, bound] : ToQuantities(At(range_, "min"))) {
      add(Bound("minimum", name, bound, {"request", &requests_}, {"limit", &limits_}));
    }
    for (const auto& [name, bound] : ToQuantities(At(range_, "max"))) {
      add(type_ == "PersistentVolumeClaim"
              ? Bound("maximum", name, bound, {"request", &requests_}, {"limit", &limits_})
              : Bound("maximum", name, bound, {"limit", &limits_}, {"request", &requests_}));
    }
    for (const auto& [name, bound] : ToQuantities(At(range_, "maxLimitRequestRatio"))) {
      add(Ratio(name, bound));
    }
  }

 private:
  using Side = std::pair<const char*, const Quantities*>;

  std::string Bound(std::string_view which, const std::string& name, const kube::Quantity& bound,
                    const Side& required, const Side& optional) const {
    const std::string rule =
        fmt::format("{} {} usage per {} is {}", which, name, type_, bound.ToString());
    if (!required.second->contains(name))
      return fmt::format("{}.  No {} is specified", rule, required.first);
    for (const auto& [side, amounts] : {required, optional}) {
      const auto found = amounts->find(name);
      if (found == amounts->end()) continue;
      if (which == "minimum" ? found->second < bound : found->second > bound) {
        return fmt::format("{}, but {} is {}", rule, side, found->second.ToString());
      }
    }
    return "";
  }

  std::string Ratio(const std::string& name, const kube::Quantity& bound) const {
    const std::string rule =
        fmt::format("{} max limit to request ratio per {} is {}", name, type_, bound.ToString());
    for (const auto& [side, amounts] : {Side{"request", &requests_}, Side{"limit", &limits_}}) {
      if (amounts->contains(name) && !amounts->at(name).IsZero()) continue;
      return fmt::format("{0}, but no {1} is specified or {1} is 0", rule, side);
    }
    const double ratio = limits_.at(name).ToDouble() / requests_.at(name).ToDouble();
    return ratio > bound.ToDouble() ? fmt::format("{}, but provided ratio is {:f}", rule, ratio)
                                    : "";
  }

  const Json& range_;
  std::string type_;
  Quantities requests_;
  Quantities limits_;
};

void CheckResources(const Json& range, const Json& resources, Strings& violations) {
  LimitCheck(range, ToQuantities(At(resources, "requests")), ToQuantities(At(resources, "limits")))
      .AddViolations(violations);
}

void CheckPodLimits(const Json& range, const Json& pod, Strings& violations) {
  if (Text(range, "type") == "Pod") {
    LimitCheck(range, PodResources(pod, "requests"), PodResources(pod, "limits"))
        .AddViolations(violations);
  }
  if (Text(range, "type") != "Container") return;
  for (const char* list : {"containers", "initContainers"}) {
    for (const Json& container : Items(pod, "spec", list)) {
      CheckResources(range, At(container, "resources"), violations);
    }
  }
}

// Appends to `notes` what it set.
void FillResources(const Json& limit_range, std::string_view role, Json& container,
                   Strings& notes) {
  for (const auto& [side, source] :
       {std::pair{"request", "defaultRequest"}, {"limit", "default"}}) {
    Json defaults = Json::object();
    for (const Json& range : Items(limit_range, "spec", "limits")) {
      if (Text(range, "type") == "Container" && Has(range, source))
        defaults.update(At(range, source));
    }
    Strings filled;
    for (const auto& [name, amount] : AsEntries(defaults)) {
      if (container["resources"][side + std::string("s")].emplace(name, amount))
        filled.push_back(name);
    }
    if (filled.empty()) continue;
    notes.push_back(
        fmt::format("{} {} for {} {}", Join(filled, ", "), side, role, Text(container, "name")));
  }
}

}  // namespace

Status AdmitLimitRanger(Backend& backend, AdmissionRequest& admission) {
  if (!admission.Creates("pods")) return {};
  Json& pod = *admission.object;
  for (const SharedJson& limit_range :
       backend.store.TableOf(kLimitRanges).In(admission.call.ns())) {
    Strings notes;
    for (const auto& [list, role] :
         {std::pair{"containers", "container"}, {"initContainers", "init container"}}) {
      if (!Has(pod, "spec", list)) continue;
      for (Json& container : pod["spec"][list]) FillResources(*limit_range, role, container, notes);
    }
    if (notes.empty()) continue;
    pod["metadata"]["annotations"]["kubernetes.io/limit-ranger"] =
        "LimitRanger plugin set: " + Join(notes, "; ");
  }
  return {};
}

Status ValidateLimitRanger(Backend& backend, AdmissionRequest& admission) {
  const bool is_pod = admission.Creates("pods");
  if (!is_pod && !admission.Writes("persistentvolumeclaims")) return {};
  for (const SharedJson& limit_range :
       backend.store.TableOf(kLimitRanges).In(admission.call.ns())) {
    Strings violations;
    for (const Json& range : Items(*limit_range, "spec", "limits")) {
      if (is_pod) {
        CheckPodLimits(range, *admission.object, violations);
      } else if (Text(range, "type") == "PersistentVolumeClaim") {
        CheckResources(range, At(*admission.object, "spec", "resources"), violations);
      }
    }
    if (!violations.empty()) return admission.Refuse(kube::Aggregate(violations));
  }
  return {};
}

}  // namespace arcsim::apiserver
