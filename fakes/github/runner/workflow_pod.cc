#include "fakes/github/runner/workflow_pod.h"

#include "core/base/text.h"
#include "fakes/github/runner/container_hook.h"

namespace arcsim::github {
namespace {

// The container only stays up. The hook runs each of the job's steps in it.
Json IdleJobSpec(const std::string& image) {
  Json container = {{"name", ContainerHook::kJobContainer},
                    {"image", image},
                    {"command", Strings{"tail"}},
                    {"args", Strings{"-f", "/dev/null"}}};
  container["volumeMounts"][0] = {{"name", "work"}, {"mountPath", "/__w"}};
  Json spec = {{"restartPolicy", "Never"}};
  spec["containers"].push_back(std::move(container));
  return spec;
}

void AppendItems(Json& holder, const std::string& key, const Json& items) {
  for (const Json& item : AsItems(items)) holder[key].push_back(item);
}

void MergeIntoJobContainer(Json& container, const Json& overlay) {
  for (const auto& [key, value] : AsEntries(overlay)) {
    if (IsOneOf(key, {"env", "volumeMounts", "ports"})) {
      AppendItems(container, key, value);
    } else if (!IsOneOf(key, {"name", "image"})) {
      container[key] = value;
    }
  }
}

}  // namespace

Json WorkflowSpecWithClaim(const std::string& image, const std::string& claim) {
  Json spec = IdleJobSpec(image);
  spec["volumes"][0] = {{"name", "work"}, {"persistentVolumeClaim", {{"claimName", claim}}}};
  return spec;
}

Json WorkflowSpecWithoutClaim(const std::string& image, const std::string& runner_image) {
  constexpr int kRunnerUser = 1001;
  Json spec = IdleJobSpec(image);
  spec["securityContext"]["fsGroup"] = kRunnerUser;
  spec["initContainers"][0] = {
      {"name", "fs-init"},
      {"image", runner_image.empty() ? std::string(kRunnerImage) + ":latest" : runner_image},
      {"command", Strings{"sh", "-c", "mkdir -p /mnt/work"}},
      {"securityContext", {{"runAsUser", kRunnerUser}, {"runAsGroup", kRunnerUser}}}};
  for (const char* name : {"externals", "github", "work"}) {
    spec["volumes"].push_back({{"name", name}, {"emptyDir", Json::object()}});
  }
  return spec;
}

Json AffinityForNode(const std::string& node) {
  Json affinity;
  Json& required = affinity["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
  required["nodeSelectorTerms"][0]["matchExpressions"][0] = {
      {"key", "kubernetes.io/hostname"}, {"operator", "In"}, {"values", Strings{node}}};
  return affinity;
}

void MergeHookTemplate(Json& pod, const Json& pod_template) {
  for (const char* part : {"labels", "annotations"}) {
    for (const auto& [key, value] : Entries(pod_template, "metadata", part)) {
      pod["metadata"][part][key] = value;
    }
  }
  Json& spec = pod["spec"];
  for (const auto& [key, value] : Entries(pod_template, "spec")) {
    if (key == "volumes") {
      AppendItems(spec, key, value);
    } else if (key != "containers") {
      spec[key] = value;
    }
  }
  for (const Json& container : Items(pod_template, "spec", "containers")) {
    const std::string& name = Text(container, "name");
    if (name == "$job") MergeIntoJobContainer(spec["containers"][0], container);
    if (!name.starts_with('$')) spec["containers"].push_back(container);
  }
}

}  // namespace arcsim::github
