#include "fakes/schema/pod/resources.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/kube/names.h"
#include "fakes/schema/pod/containers.h"
#include "fakes/schema/resource_lists.h"

namespace arcsim::schema {
namespace {

using ResourceNameCheck = void (*)(Field entry);

void CheckPodResourceName(Field entry) {
  if (!CheckResourceName(entry) || IsHugePages(entry.name())) return;
  const Json name = entry.name();
  if (name != "cpu" && name != "memory")
    entry.With(name).NotSupported({"cpu", "hugepages-", "memory"});
}

void CheckWholePages(Field entry) {
  if (!IsHugePages(entry.name())) return;
  const std::int64_t page =
      kube::Quantity::Of(entry.name().substr(entry.name().find('-') + 1)).Value();
  if (page > 0 && AmountOf(entry).Value() % page == 0) return;
  entry.Invalid(
      fmt::format("{} is not positive integer multiple of {}", entry.text(), entry.name()));
}

void CheckRequestAgainstLimit(Field resources, Field request) {
  const Field limit = resources["limits"].Key(request.name());
  const bool exact = !MayOvercommit(request.name());
  if (!limit.present()) {
    if (exact) resources["limits"].Required("Limit must be set for non overcommitable resources");
  } else if (exact ? AmountOf(request) != AmountOf(limit) : AmountOf(request) > AmountOf(limit)) {
    resources["requests"].Invalid(
        request.json(), fmt::format("must be {}equal to {} limit of {}",
                                    exact ? "" : "less than or ", request.name(), limit.text()));
  }
}

void CheckClaimUse(Field claims, const Json& spec) {
  if (claims.empty()) return;
  NameSet declared;
  for (const Json& claim : Items(spec, "resourceClaims")) declared.insert(Text(claim, "name"));
  NameSet whole;
  for (const Field claim : claims.items()) {
    const Field name = claim.With(claim["name"]);
    if (!name.Require()) continue;
    claim["request"].CheckIfPresent(kube::CheckDnsLabel);
    if (!claim["request"].present()) name.CheckUnique(whole);
    if (declared.contains(name.text())) continue;
    name.NotFound(fmt::format("must be one of the names in pod.spec.resourceClaims{}{}",
                              declared.empty() ? " which is empty" : ": ",
                              fmt::join(declared, ", ")));
  }
}

void CheckRequirements(Field resources, const Json& spec, ResourceNameCheck check_name) {
  if (resources.empty()) return;
  bool huge_pages = false;
  bool cpu_or_memory = false;
  for (const Field list : {resources["limits"], resources["requests"]}) {
    for (const Field entry : list.entries()) {
      check_name(entry);
      CheckAmount(entry);
      if (list.name() == "requests") CheckRequestAgainstLimit(resources, entry);
      CheckWholePages(entry);
      huge_pages |= IsHugePages(entry.name());
      cpu_or_memory |= IsOneOf(entry.name(), {"cpu", "memory"});
    }
  }
  if (huge_pages && !cpu_or_memory) resources.Forbidden("HugePages require cpu or memory");
  CheckClaimUse(resources["claims"], spec);
}

void CheckContainersFitPod(Field spec) {
  const Field resources = spec["resources"];
  for (const auto& [name, needed] : PeakRequests(spec.json())) {
    if (const Field request = resources["requests"].Key(name);
        request.present() && AmountOf(request) < needed) {
      request.Invalid("must be greater than or equal to aggregate container requests of " +
                      needed.ToString());
    }
  }
  for (const Field container : resources["containers"].With(spec["containers"]).items()) {
    for (const Field limit : container["resources"]["limits"].entries()) {
      const Field most = resources["limits"].Key(limit.name());
      if (!most.present() || AmountOf(limit) <= AmountOf(most)) continue;
      container.Key(limit.name())["limits"].Invalid(
          limit.json(), "must be less than or equal to pod limits of " + most.text());
    }
  }
}

}  // namespace

void CheckContainerResources(Field resources, const Json& spec) {
  CheckRequirements(resources, spec, CheckContainerResourceName);
}

void CheckPodResources(Field spec) {
  const Field resources = spec["resources"];
  if (!resources.present()) return;
  if (Text(spec.json(), "os", "name") == "windows") {
    resources.Forbidden("may not be set for a windows pod");
    return;
  }
  resources["claims"].ForbidIfPresent("claims may not be set for Resources at pod-level");
  CheckRequirements(resources, spec.json(), CheckPodResourceName);
  CheckContainersFitPod(spec);
}

void CheckResourceClaims(Field claims) {
  NameSet names;
  for (const Field claim : claims.items()) {
    if (const Field name = claim["name"]; name.Require() && name.Check(kube::CheckDnsLabel)) {
      name.CheckUnique(names);
    }
    const Field existing = claim["resourceClaimName"];
    const Field generated = claim["resourceClaimTemplateName"];
    if (existing.present() && generated.present()) {
      claim.Invalid(
          "at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified");
    } else if (!existing.present() && !generated.present()) {
      claim.Invalid("must specify one of: `resourceClaimName`, `resourceClaimTemplateName`");
    }
    existing.CheckIfPresent(kube::CheckDnsSubdomain);
    generated.CheckIfPresent(kube::CheckDnsSubdomain);
  }
}

void CheckOverhead(Field overhead) {
  if (!overhead.present()) return;
  const Json as_limits = {{"limits", overhead.json()}};
  CheckContainerResources(overhead.With(as_limits), Nothing());
}

std::map<std::string, kube::Quantity> PeakRequests(const Json& spec) {
  std::map<std::string, kube::Quantity> running;
  std::map<std::string, kube::Quantity> peak;
  for (const std::string_view list : {"initContainers", "containers"}) {
    for (const Json& container : Items(spec, list)) {
      const bool stays = list == "containers" || IsSidecar(container);
      for (const auto& [name, amount] : Entries(container, "resources", "requests")) {
        const kube::Quantity total = running[name] + kube::Quantity::Of(amount);
        peak[name] = std::max(peak[name], total);
        if (stays) running[name] = total;
      }
    }
  }
  return peak;
}

}  // namespace arcsim::schema
