#include "fakes/cluster/kubelet/image_rules.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"

namespace arcsim::cluster {

Status CheckImageReference(const std::string& image) {
  // [registry[:port]/]path[:tag][@digest]
  static const RE2 reference(
      R"((?:(?:[a-zA-Z0-9](?:[a-zA-Z0-9.-]*[a-zA-Z0-9])?|\[[0-9a-fA-F:]+\])(?::\d+)?/)?)"
      R"([a-z0-9]+(?:(?:[._]|__|-+|/)[a-z0-9]+)*)"
      R"((?::\w[\w.-]{0,127})?(?:@[a-zA-Z][\w+.-]*:[0-9a-fA-F]{32,})?)");
  if (RE2::FullMatch(image, reference)) return {};
  const bool only_case = RE2::FullMatch(Lower(image), reference);
  return Status::Error(
      fmt::format("Failed to apply default image tag {0}: couldn't parse image name {0}: invalid "
                  "reference format{1}",
                  Quote(image), only_case ? ": repository name must be lowercase" : ""));
}

const Json& SecuritySetting(const kube::Object& pod, const Json& container, std::string_view name) {
  const Json& own = At(container, "securityContext", name);
  return own.is_null() ? At(pod.spec(), "securityContext", name) : own;
}

Status CheckRunAsNonRoot(const Pod& pod, const Json& container, const std::string& image_user) {
  if (SecuritySetting(pod, container, "runAsNonRoot") != true) return {};
  const auto refusal = [&](std::string_view why) {
    return Status::Error(fmt::format("{} (pod: {}, container: {})", why, Quote(pod.Describe()),
                                     Text(container, "name")));
  };
  if (const Json& user = SecuritySetting(pod, container, "runAsUser"); !user.is_null()) {
    return user == 0 ? refusal("container's runAsUser breaks non-root policy") : Status();
  }
  if (image_user == "0") return refusal("container has runAsNonRoot and image will run as root");
  if (image_user.empty() || ParseInt(image_user)) return {};
  return refusal(
      fmt::format("container has runAsNonRoot and image has non-numeric user ({}), "
                  "cannot verify user is non-root",
                  image_user));
}

}  // namespace arcsim::cluster
