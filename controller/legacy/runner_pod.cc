#include "controller/legacy/runner_pod.h"

#include <fmt/format.h>

#include "controller/legacy/api.h"
#include "controller/names/keys.h"
#include "core/base/text.h"
#include "core/kube/names.h"
#include "core/kube/quantity.h"

namespace arcsim::legacy {
namespace {

constexpr std::string_view kClientCertificates = "/certs/client";

void AddItems(Json& owner, std::string_view list, const Json& items) {
  for (const Json& item : AsItems(items)) owner[list].push_back(item);
}

void AddEnv(Json& container, std::string_view name, std::string_view value) {
  Json variable = {{"name", name}};
  if (!value.empty()) variable["value"] = value;
  container["env"].push_back(std::move(variable));
}

Json& AddMount(Json& container, std::string_view volume, std::string_view path) {
  container["volumeMounts"].push_back({{"name", volume}, {"mountPath", path}});
  return container["volumeMounts"].back();
}

void CopyFields(Json& to, const Json& from, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (Has(from, name)) to[name] = At(from, name);
  }
}

void SetUnlessGiven(Json& container, std::string_view field, std::string_view fallback) {
  if (Text(container, field).empty()) container[field] = fallback;
}

// Replaces the container of the same name, if there is one.
bool Replace(Json::array_t& containers, const Json& container) {
  for (Json& each : containers) {
    if (Text(each, "name") != Text(container, "name")) continue;
    each = container;
    return true;
  }
  return false;
}

class PodBuilder {
 public:
  PodBuilder(const kube::Object& runner, const Settings& settings, const std::string& github_url)
      : owner_(runner),
        spec_(runner.spec()),
        settings_(settings),
        github_url_(github_url),
        completes_(settings.traits.completes_containers) {}

  Result<Json> Build() && {
    if (has_daemon() && !has_runner_volume()) {
      return Status::Error(
          "runner volume can't be disabled because it is required to share the working directory "
          "between the runner and the dockerd containers");
    }
    StartContainers();
    CompleteRunner();
    if (has_runner_volume()) AddRunnerVolume();
    if (has_daemon()) CompleteDaemon();

    pod_["containers"] = Containers();
    AddItems(pod_["containers"][0], "volumeMounts", At(spec_, "volumeMounts"));
    AddItems(pod_, "containers", At(spec_, "sidecarContainers"));
    AddItems(pod_, "volumes", At(spec_, "volumes"));
    CopyFields(pod_, spec_,
               {"initContainers", "ephemeralContainers", "nodeSelector", "serviceAccountName",
                "automountServiceAccountToken", "securityContext", "imagePullSecrets", "affinity",
                "tolerations", "terminationGracePeriodSeconds", "hostAliases", "runtimeClassName"});
    if (completes_) CopyFields(pod_, spec_, {"enableServiceLinks"});
    return Json{{"metadata", Metadata()}, {"spec", std::move(pod_)}};
  }

 private:
  bool daemon_in_runner() const { return Flag(spec_, "dockerdWithinRunnerContainer"); }
  bool has_daemon() const { return !daemon_in_runner() && At(spec_, "dockerEnabled") != false; }
  bool has_runner_volume() const {
    const Json& limit = At(spec_, "volumeSizeLimit");
    return !completes_ || limit.is_null() || !kube::Quantity::Of(limit).IsZero();
  }
  const Json& selinux() const { return At(spec_, "securityContext", "seLinuxOptions"); }
  const Json::array_t& own_containers() const { return Items(spec_, "containers"); }
  std::string mtu() const { return Has(spec_, "dockerMTU") ? Dump(At(spec_, "dockerMTU")) : ""; }
  const std::string& mirror() const {
    const Json& own = At(spec_, "dockerRegistryMirror");
    return own.is_null() ? settings_.registry_mirror : AsText(own);
  }
  std::string work_folder() const {
    return Has(spec_, "workDir") ? Text(spec_, "workDir") : "/runner/_work";
  }

  Json Metadata() const {
    Json metadata = {{"name", owner_.name()}, {"namespace", owner_.ns()}};
    CopyFields(metadata, owner_.metadata(), {"labels", "annotations"});
    // ARC resets its hasher for each input, so only the last input counts. The pod's spec therefore
    // has no effect on the hash.
    metadata["labels"][names::kPodHashLabel] = kube::SafeHash(github_url_);
    metadata["ownerReferences"].push_back(kube::ControllerReference(owner_));
    return metadata;
  }

  void StartContainers() {
    if (completes_ && !own_containers().empty()) {
      runner_ = FindItem(At(spec_, "containers"), "name", names::kRunnerContainer);
      daemon_ = FindItem(At(spec_, "containers"), "name", "docker");
    } else {
      CopyFields(runner_, spec_, {"imagePullPolicy", "envFrom", "resources"});
      if (completes_) CopyFields(runner_, spec_, {"env"});
      daemon_["resources"] = At(spec_, "dockerdContainerResources");
      AddItems(daemon_, "volumeMounts", At(spec_, "dockerVolumeMounts"));
    }
    runner_["name"] = names::kRunnerContainer;
    daemon_["name"] = "docker";
  }

  void AddRegistrationEnv(Json& container) const {
    AddEnv(container, "RUNNER_NAME", owner_.name());
    AddEnv(container, "RUNNER_ORG", Text(spec_, "organization"));
    AddEnv(container, "RUNNER_REPO", Text(spec_, "repository"));
    AddEnv(container, "RUNNER_ENTERPRISE", Text(spec_, "enterprise"));
    AddEnv(container, "RUNNER_LABELS", Join(ToStrings(At(spec_, "labels")), ","));
    AddEnv(container, "RUNNER_GROUP", Text(spec_, "group"));
    AddEnv(container, "RUNNER_TOKEN", Text(owner_.status(), "registration", "token"));
    AddEnv(container, "DOCKERD_IN_RUNNER", fmt::to_string(daemon_in_runner()));
    AddEnv(container, "GITHUB_URL", github_url_);
    AddEnv(container, "RUNNER_WORKDIR", work_folder());
    AddEnv(container, "RUNNER_EPHEMERAL", fmt::to_string(At(spec_, "ephemeral") != false));
    if (IsRegistrationOnly(owner_)) AddEnv(container, "RUNNER_REGISTRATION_ONLY", "true");
    if (!completes_) AddItems(container, "env", At(spec_, "env"));
  }

  void CompleteRunner() {
    if (!Text(spec_, "image").empty()) runner_["image"] = Text(spec_, "image");
    SetUnlessGiven(runner_, "image", settings_.runner_image);
    SetUnlessGiven(runner_, "imagePullPolicy", "Always");
    runner_["securityContext"]["privileged"] = daemon_in_runner() && selinux().is_null();
    AddRegistrationEnv(runner_);
    if (!daemon_in_runner()) return;
    if (!mtu().empty()) AddEnv(runner_, "MTU", mtu());
    if (!mirror().empty()) AddEnv(runner_, "DOCKER_REGISTRY_MIRROR", mirror());
  }

  Json& AddEmptyDir(std::string_view name) {
    pod_["volumes"].push_back({{"name", name}, {"emptyDir", Json::object()}});
    return pod_["volumes"].back()["emptyDir"];
  }

  void AddRunnerVolume() {
    Json& source = AddEmptyDir("runner");
    if (Has(spec_, "volumeStorageMedium")) source["medium"] = At(spec_, "volumeStorageMedium");
    if (Has(spec_, "volumeSizeLimit")) source["sizeLimit"] = At(spec_, "volumeSizeLimit");
    AddMount(runner_, "runner", "/runner");
  }

  void CompleteDaemon() {
    AddEmptyDir("work");
    AddEmptyDir("certs-client");
    AddMount(runner_, "work", work_folder());
    AddMount(runner_, "certs-client", kClientCertificates)["readOnly"] = true;
    AddEnv(runner_, "DOCKER_HOST", "tcp://localhost:2376");
    AddEnv(runner_, "DOCKER_TLS_VERIFY", "1");
    AddEnv(runner_, "DOCKER_CERT_PATH", kClientCertificates);

    SetUnlessGiven(daemon_, "image", settings_.docker_image);
    AddEnv(daemon_, "DOCKER_TLS_CERTDIR", "/certs");
    if (!Has(daemon_, "securityContext")) {
      daemon_["securityContext"]["privileged"] = selinux().is_null();
      CopyFields(daemon_["securityContext"], At(spec_, "securityContext"), {"seLinuxOptions"});
    }
    AddMount(daemon_, "work", work_folder());
    AddMount(daemon_, "runner", "/runner");
    AddMount(daemon_, "certs-client", kClientCertificates);
    if (!mtu().empty()) {
      AddEnv(daemon_, "DOCKERD_ROOTLESS_ROOTLESSKIT_MTU", mtu());
      AddItems(daemon_, "args", Strings{"--mtu", mtu()});
    }
    if (!mirror().empty()) daemon_["args"].push_back("--registry-mirror=" + mirror());
  }

  Json::array_t Containers() const {
    Json::array_t containers = own_containers();
    if (!completes_ && !containers.empty()) {
      for (Json& container : containers) {
        if (Text(container, "name") == names::kRunnerContainer) AddRegistrationEnv(container);
      }
      return containers;
    }
    const bool left_unfinished = completes_ && containers.empty() && !daemon_in_runner();
    if (!Replace(containers, runner_)) containers.insert(containers.begin(), runner_);
    if ((has_daemon() || left_unfinished) && !Replace(containers, daemon_)) {
      containers.push_back(daemon_);
    }
    return containers;
  }

  const kube::Object& owner_;
  const Json& spec_;
  const Settings& settings_;
  const std::string& github_url_;
  bool completes_;
  Json runner_;
  Json daemon_;
  Json pod_ = {{"restartPolicy", "OnFailure"}};
};

}  // namespace

Result<Json> NewRunnerPod(const kube::Object& runner, const Settings& settings,
                          const std::string& github_url) {
  return PodBuilder(runner, settings, github_url).Build();
}

}  // namespace arcsim::legacy
