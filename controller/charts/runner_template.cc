#include "controller/charts/runner_template.h"

#include <filesystem>

#include "controller/charts/helm.h"
#include "controller/charts/manifest.h"
#include "controller/names/keys.h"

namespace arcsim::charts {
namespace {

constexpr std::string_view kCertificateVolume = "github-server-tls-cert";
constexpr std::string_view kDockerSocket = "unix:///var/run/docker.sock";

Json WorkMount() { return Mount("work", "/home/runner/_work"); }
Json SocketMount() { return Mount("dind-sock", "/var/run"); }

// Adds an item to a list, unless the user has given one of the same name.
void AddUnlessNamed(Json& list, Json item) {
  if (FindItem(list, "name", Text(item, "name")).is_null()) list.push_back(std::move(item));
}

class TemplateBuilder {
 public:
  explicit TemplateBuilder(const Context& context)
      : context_(context),
        given_(context.value("template", "spec")),
        given_runner_(FindItem(At(given_, "containers"), "name", names::kRunnerContainer)),
        certificate_(context.value("githubServerTLS", "certificateFrom", "configMapKeyRef")),
        certificate_folder_(context.value("githubServerTLS", "runnerMountPath")),
        mode_(ContainerModeOf(context)) {}

  Json PodSpec(const std::string& account) const {
    Json spec = given_;
    if (!IsSet(At(given_, "restartPolicy"))) spec["restartPolicy"] = "Never";
    if (!IsSet(At(given_, "serviceAccountName"))) spec["serviceAccountName"] = account;
    PutList(spec, "initContainers", InitContainers());
    PutList(spec, "containers", Containers());
    PutList(spec, "volumes", Volumes(), keeps_empty_lists());
    return spec;
  }

 private:
  static void PutList(Json& to, const std::string& key, Json list, bool keep_empty = false) {
    to.erase(key);
    if (keep_empty) to[key] = Json::array();
    PutIfSet(to, key, std::move(list));
  }

  bool dind() const { return mode_ == ContainerMode::kDind; }
  bool has_work_volume() const { return dind() || mode_ == ContainerMode::kKubernetes; }
  bool keeps_empty_lists() const {
    return mode_ == ContainerMode::kNovolume && context_.traits.novolume_empty_lists;
  }

  Json InitContainers() const {
    const Json& given = At(given_, "initContainers");
    Json containers;
    if (dind()) containers.push_back(ExternalsCopier());
    if ((dind() && context_.traits.dind_sidecar) ||
        (IsSet(given) && context_.traits.stray_dind_sidecar)) {
      containers.push_back(DockerSidecar());
    }
    Append(containers, given);
    return containers;
  }

  // A container mode puts the runner first.
  Json Containers() const {
    Json containers;
    if (mode_ != ContainerMode::kNone) containers.push_back(Runner());
    if (dind() && !context_.traits.dind_sidecar) containers.push_back(DockerDaemon());
    for (const Json& container : Items(given_, "containers")) {
      const std::string& name = Text(container, "name");
      if (name == names::kRunnerContainer) {
        if (mode_ == ContainerMode::kNone) containers.push_back(Runner());
      } else if (name != "dind" || !dind()) {
        containers.push_back(container);
      }
    }
    return containers;
  }

  Json Runner() const {
    if (given_runner_.is_null()) return {{"name", names::kRunnerContainer}};
    Json env = At(given_runner_, "env");
    Json mounts = At(given_runner_, "volumeMounts");
    for (Json& variable : ModeEnv()) AddUnlessNamed(env, std::move(variable));
    if (has_work_volume()) AddUnlessNamed(mounts, WorkMount());
    if (dind()) AddUnlessNamed(mounts, SocketMount());
    if (IsSet(certificate_folder_)) TrustCertificate(env, mounts);

    Json runner = given_runner_;
    PutList(runner, "env", std::move(env));
    PutList(runner, "volumeMounts", std::move(mounts), keeps_empty_lists());
    return runner;
  }

  Json ModeEnv() const {
    if (dind()) {
      return {EnvVar("DOCKER_HOST", kDockerSocket),
              EnvVar("RUNNER_WAIT_FOR_DOCKER_IN_SECONDS", "120")};
    }
    if (!UsesHooks(mode_)) return Json::array();
    const bool novolume = mode_ == ContainerMode::kNovolume;
    Json env = {
        EnvVar("ACTIONS_RUNNER_CONTAINER_HOOKS",
               novolume ? "/home/runner/k8s-novolume/index.js" : "/home/runner/k8s/index.js"),
        EnvFromField("ACTIONS_RUNNER_POD_NAME", "metadata.name"),
        EnvVar("ACTIONS_RUNNER_REQUIRE_JOB_CONTAINER", "true")};
    if (novolume) env.push_back(EnvVar("ACTIONS_RUNNER_IMAGE", Print(At(given_runner_, "image"))));
    return env;
  }

  void TrustCertificate(Json& env, Json& mounts) const {
    const std::string file = Print(At(certificate_, "key"));
    const std::string path =
        std::filesystem::path(Print(certificate_folder_) + "/" + file).lexically_normal().string();
    AddUnlessNamed(env, EnvVar("NODE_EXTRA_CA_CERTS", path));
    AddUnlessNamed(env, EnvVar("RUNNER_UPDATE_CA_CERTS", "1"));
    Json mount = Mount(kCertificateVolume, path);
    mount["subPath"] = file;
    AddUnlessNamed(mounts, std::move(mount));
  }

  // Shares the runner's own tools with the containers that the daemon starts.
  Json ExternalsCopier() const {
    Json copier = {{"name", "init-dind-externals"}};
    if (given_runner_.is_null()) return copier;
    Strings args = {"-r", "/home/runner/externals/.", "/home/runner/tmpDir/"};
    if (!context_.traits.quiet_externals_copy) args.insert(args.begin() + 1, "-v");
    CopyIfSet(copier, given_runner_, {"image"});
    copier["command"].push_back("cp");
    copier["args"] = args;
    copier["volumeMounts"].push_back(Mount("dind-externals", "/home/runner/tmpDir"));
    return copier;
  }

  static Json DockerDaemon() {
    Json daemon = {{"name", "dind"}, {"image", "docker:dind"}};
    daemon["args"] = {"dockerd", "--host=" + std::string(kDockerSocket),
                      "--group=$(DOCKER_GROUP_GID)"};
    daemon["env"].push_back(EnvVar("DOCKER_GROUP_GID", "123"));
    daemon["securityContext"]["privileged"] = true;
    daemon["volumeMounts"] = {WorkMount(), SocketMount(),
                              Mount("dind-externals", "/home/runner/externals")};
    return daemon;
  }

  Json DockerSidecar() const {
    Json daemon = DockerDaemon();
    daemon["restartPolicy"] = "Always";
    Json& probe = daemon["startupProbe"];
    probe["exec"]["command"] = Strings{"docker", "info"};
    Overlay(context_.traits.misplaced_dind_probe_timings ? probe["exec"] : probe,
            {{"initialDelaySeconds", 0}, {"failureThreshold", 24}, {"periodSeconds", 5}});
    return daemon;
  }

  Json Volumes() const {
    Json volumes;
    if (IsSet(certificate_folder_)) volumes.push_back(CertificateVolume());
    if (dind()) Append(volumes, {EmptyDir("dind-sock"), EmptyDir("dind-externals")});
    if (has_work_volume()) volumes.push_back(WorkVolume());
    for (const Json& volume : Items(given_, "volumes")) {
      if (!has_work_volume() || Text(volume, "name") != "work") volumes.push_back(volume);
    }
    return volumes;
  }

  Json CertificateVolume() const {
    Json source = PickUnquoted(certificate_, {"name"});
    const Json file = Unquoted(At(certificate_, "key"));
    source["items"].push_back({{"key", file}, {"path", file}});
    return {{"name", kCertificateVolume}, {"configMap", std::move(source)}};
  }

  Json WorkVolume() const {
    if (const Json& own = FindItem(At(given_, "volumes"), "name", "work"); !own.is_null())
      return own;
    if (dind()) return EmptyDir("work");
    Json volume = {{"name", "work"}};
    volume["ephemeral"]["volumeClaimTemplate"]["spec"] =
        context_.value("containerMode", "kubernetesModeWorkVolumeClaim");
    return volume;
  }

  const Context& context_;
  const Json& given_;
  const Json& given_runner_;
  const Json& certificate_;
  const Json& certificate_folder_;
  ContainerMode mode_;
};

}  // namespace

ContainerMode ContainerModeOf(const Context& context) {
  const std::string& type = Text(context.values, "containerMode", "type");
  if (type == "dind") return ContainerMode::kDind;
  if (type == "kubernetes") return ContainerMode::kKubernetes;
  if (type == "kubernetes-novolume" && context.traits.novolume_mode)
    return ContainerMode::kNovolume;
  return ContainerMode::kNone;
}

Json RunnerTemplate(const Context& context, const std::string& account) {
  Json metadata;
  CopyIfSet(metadata, context.value("template", "metadata"), {"labels", "annotations"});
  Json pod = {{"spec", TemplateBuilder(context).PodSpec(account)}};
  PutIfSet(pod, "metadata", std::move(metadata));
  return pod;
}

}  // namespace arcsim::charts
