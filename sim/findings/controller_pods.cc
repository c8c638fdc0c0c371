#include "sim/findings/controller_pods.h"

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "sim/findings/rbac.h"

namespace arcsim::sim {

bool RunsControllerFor(const Json& pod_spec, const kube::Object& object) {
  return names::IsLegacyApi(object.api_version()) ? names::RunsLegacyController(pod_spec)
                                                  : names::RunsController(pod_spec);
}

std::string UserOf(const kube::Object& pod) {
  return UserNameOf({pod.ns(), Text(pod.spec(), "serviceAccountName")});
}

bool RunsAs(const kube::Object& pod, const std::string& user) {
  return ServiceAccountOf(user) == kube::Key{pod.ns(), Text(pod.spec(), "serviceAccountName")};
}

std::optional<releases::Release> ReleaseOf(const kube::Object& pod) {
  for (const Json& container : Items(pod.spec(), "containers")) {
    const auto program =
        names::IdentifyProgram(Text(container, "image"), ToStrings(At(container, "command")),
                               ToStrings(At(container, "args")));
    if (program && releases::IsKnownVersion(program->version))
      return releases::Release{program->version};
  }
  return std::nullopt;
}

std::string FlagOf(const kube::Object& pod, std::string_view name) {
  const std::string prefix = fmt::format("--{}=", name);
  for (const Json& container : Items(pod.spec(), "containers")) {
    for (const Json& argument : Items(container, "args")) {
      if (AsText(argument).starts_with(prefix)) return AsText(argument).substr(prefix.size());
    }
  }
  return "";
}

std::string SingleWatchedNamespace(const kube::Object& controller) {
  return FlagOf(controller, "watch-single-namespace");
}

bool WatchesNamespace(const kube::Object& controller, const std::string& ns) {
  const std::string watched = SingleWatchedNamespace(controller);
  return watched.empty() || watched == ns || controller.ns() == ns;
}

}  // namespace arcsim::sim
