#include "fakes/github/runner/container_hook.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "fakes/github/runner/workflow_pod.h"

namespace arcsim::github {
namespace {

constexpr std::string_view kHookVariable = "ACTIONS_RUNNER_CONTAINER_HOOKS";
constexpr std::size_t kLongestPodName = 63;
constexpr Duration kDefaultPrepareTimeout = 10min;
constexpr Duration kLongestPollPause = 20s;

// The first runner images whose hook can use the scheduler, and that have the hook with no volume.
constexpr RunnerVersion kFirstWithScheduler = {2, 312, 0};
constexpr RunnerVersion kFirstWithoutVolume = {2, 329, 0};

struct HookPermission {
  std::string_view group;
  std::string_view resource;
  std::string_view subresource;
  std::string_view verbs;
};

constexpr std::array<HookPermission, 5> kHookPermissions = {{
    {"", "pods", "", "get list create delete"},
    {"", "pods", "exec", "get create"},
    {"", "pods", "log", "get list watch"},
    {"batch", "jobs", "", "get list create delete"},
    {"", "secrets", "", "create delete get list"},
}};

// As the hook's message has them, with the keys in its order.
std::string ShowPermissions(const std::vector<HookPermission>& permissions) {
  Strings shown;
  for (const auto& [group, resource, subresource, verbs] : permissions) {
    shown.push_back(fmt::format(R"({{"group":"{}","verbs":{},"resource":"{}","subresource":"{}"}})",
                                group, Dump(Split(verbs, ' ')), resource, subresource));
  }
  return "[" + Join(shown, ",") + "]";
}

Task<Result<bool>> IsAllowed(kube::Client& client, Json attributes) {
  const Json review = {{"apiVersion", "authorization.k8s.io/v1"},
                       {"kind", "SelfSubjectAccessReview"},
                       {"spec", {{"resourceAttributes", std::move(attributes)}}}};
  ARCSIM_CO_ASSIGN(
      const Response reply,
      co_await client.Send({.method = "POST",
                            .path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
                            .body = Share(review)}));
  co_return Flag(reply.json(), "status", "allowed");
}

}  // namespace

bool ContainerHook::IsConfigured(const StringMap& env) {
  const std::string& path = Lookup(env, kHookVariable);
  return path.ends_with("/k8s/index.js") || path.ends_with("/k8s-novolume/index.js");
}

ContainerHook::ContainerHook(Process& process, std::optional<RunnerVersion> version)
    : process_(process),
      version_(version),
      ns_(Trim(Lookup(process.files, fmt::format("{}/namespace", kServiceAccountFolder)))) {}

bool ContainerHook::uses_volume() const { return !Contains(Env(kHookVariable), "novolume"); }

Json ContainerHook::MetadataFor(std::string_view suffix) const {
  const std::string& runner = Env("ACTIONS_RUNNER_POD_NAME");
  return {{"namespace", ns_},
          {"name", runner.substr(0, kLongestPodName - suffix.size()).append(suffix)},
          {"labels", {{kRunnerPodLabel, runner}}}};
}

Task<Result<kube::Key>> ContainerHook::PrepareJob(JobContainer container) {
  if (!uses_volume() && version_ && *version_ < kFirstWithoutVolume) {
    co_return Status::Error(
        fmt::format("File not found at '{}'. Set {} to the path of an existing "
                    "file.",
                    Env(kHookVariable), kHookVariable));
  }
  ARCSIM_CO_ASSIGN(kube::ClientConfig config, kube::InClusterConfig(process_));
  config.user_agent = "kubernetes-client-javascript";
  config.rate_limit.reset();
  client_.emplace(process_.clock, process_.network, std::move(config));
  ARCSIM_CO_TRY(co_await CheckPermissions());
  if (Env("ACTIONS_RUNNER_POD_NAME").empty()) {
    co_return Status::Error(
        "'ACTIONS_RUNNER_POD_NAME' env is required, please contact your self hosted runner "
        "administrator");
  }
  ARCSIM_CO_TRY(co_await DeleteAll(kube::kPods));
  ARCSIM_CO_ASSIGN(const Json pod_template, ReadTemplate());
  ARCSIM_CO_ASSIGN(
      const kube::Object pod,
      (co_await CreatePod(container, pod_template)).WithContext("failed to create job pod"));
  ARCSIM_CO_TRY(
      (co_await WaitUntilRunning(pod.key())).WithContext("pod failed to come online with error"));
  co_return pod.key();
}

Task<Status> ContainerHook::CleanUp() {
  if (!client_) co_return Status();
  ARCSIM_CO_TRY(co_await DeleteAll(kube::kPods));
  co_return co_await DeleteAll(kube::kSecrets);
}

Task<Status> ContainerHook::CheckPermissions() {
  std::vector needed(kHookPermissions.begin(), kHookPermissions.end());
  if (!uses_volume()) std::erase_if(needed, [](const auto& row) { return row.group == "batch"; });
  for (const auto& [group, resource, subresource, verbs] : needed) {
    for (const std::string& verb : Split(verbs, ' ')) {
      Json attributes = {{"namespace", ns_},
                         {"verb", verb},
                         {"group", group},
                         {"resource", resource},
                         {"subresource", subresource}};
      ARCSIM_CO_ASSIGN(const bool allowed, co_await IsAllowed(*client_, std::move(attributes)));
      if (allowed) continue;
      co_return Status::Error(fmt::format(
          "The Service account needs the following permissions {} on the pod resource in the '{}' "
          "namespace. Please contact your self hosted runner administrator.",
          ShowPermissions(needed), ns_));
    }
  }
  co_return Status();
}

Result<Json> ContainerHook::ReadTemplate() const {
  const std::string& path = Env("ACTIONS_RUNNER_CONTAINER_HOOK_TEMPLATE");
  if (path.empty()) return Json::object();
  if (!process_.files.contains(path)) {
    return Status::Error(fmt::format("ENOENT: no such file or directory, open '{}'", path));
  }
  try {
    Json parsed = ParseYamlValue(process_.files.at(path), path);
    if (parsed.is_object()) return parsed;
    return Status::Error("Failed to parse " + path);
  } catch (const InputError& error) {
    return Status::Error(fmt::format("Failed to parse {}", error.what()));
  }
}

Task<Result<kube::Object>> ContainerHook::CreatePod(const JobContainer& container,
                                                    const Json& pod_template) {
  const std::string& runner = Env("ACTIONS_RUNNER_POD_NAME");
  const std::string& claim = Env("ACTIONS_RUNNER_CLAIM_NAME");
  Json pod = {{"metadata", MetadataFor("-workflow")}};
  if (uses_volume()) {
    pod["spec"] = WorkflowSpecWithClaim(container.image, claim.empty() ? runner + "-work" : claim);
    ARCSIM_CO_TRY(co_await AddPlacement(pod["spec"]));
  } else {
    pod["spec"] = WorkflowSpecWithoutClaim(container.image, Env("ACTIONS_RUNNER_IMAGE"));
  }
  if (container.has_credentials) {
    ARCSIM_CO_ASSIGN(const std::string secret, co_await CreateRegistrySecret());
    pod["spec"]["imagePullSecrets"][0]["name"] = secret;
  }
  MergeHookTemplate(pod, pod_template);
  co_return co_await client_->Create(kube::kPods, std::move(pod));
}

Task<Status> ContainerHook::AddPlacement(Json& spec) {
  const kube::Key own_pod = {ns_, Env("ACTIONS_RUNNER_POD_NAME")};
  ARCSIM_CO_ASSIGN(const kube::Object runner, co_await client_->Get(kube::kPods, own_pod));
  const std::string& node = Text(runner.spec(), "nodeName");
  if (Env(kUseSchedulerVariable) != "true" || (version_ && *version_ < kFirstWithScheduler)) {
    spec["nodeName"] = node;
  } else if (version_ && *version_ >= kFirstThatPinsScheduledPods) {
    spec["affinity"] = AffinityForNode(node);
  }
  co_return Status();
}

Task<Result<std::string>> ContainerHook::CreateRegistrySecret() {
  Json secret = {{"metadata", MetadataFor("-secret-" + process_.random.Hex(8))},
                 {"type", "kubernetes.io/dockerconfigjson"},
                 {"immutable", true},
                 {"stringData", {{".dockerconfigjson", R"({"auths":{}})"}}}};
  ARCSIM_CO_ASSIGN(const kube::Object created,
                   co_await client_->Create(kube::kSecrets, std::move(secret)));
  co_return created.name();
}

// Whatever goes wrong, the hook tells only the last phase that it saw.
Task<Status> ContainerHook::WaitUntilRunning(kube::Key pod) {
  const std::int64_t seconds =
      ParseInt(Env("ACTIONS_RUNNER_PREPARE_JOB_TIMEOUT_SECONDS")).value_or(0);
  const Duration timeout =
      seconds > 0 ? FromSeconds(static_cast<double>(seconds)) : kDefaultPrepareTimeout;
  std::string phase = "Unknown";
  Duration waited{};
  for (Duration pause = 1s; waited <= timeout; pause = std::min(pause * 2, kLongestPollPause)) {
    const Result<kube::Object> seen = co_await client_->Get(kube::kPods, pod);
    if (!seen.ok()) break;
    phase = Text(seen->status(), "phase");
    if (phase == "Running") co_return Status();
    if (phase != "Pending") break;
    co_await process_.clock.Sleep(pause);
    waited += pause;
  }
  co_return Status::Error(
      fmt::format("Error: Pod {} is unhealthy with phase status {}", pod.name, phase));
}

Task<Status> ContainerHook::DeleteAll(const kube::Resource& resource) {
  const kube::Selection made = {
      .ns = ns_, .labels = fmt::format("{}={}", kRunnerPodLabel, Env("ACTIONS_RUNNER_POD_NAME"))};
  ARCSIM_CO_ASSIGN(const kube::ObjectList found, co_await client_->List(resource, made));
  for (const kube::Object& object : found.items) {
    const Json at_once = {{"gracePeriodSeconds", 0}};
    ARCSIM_CO_TRY(
        (co_await client_->Delete(resource, object.key(), at_once)).Ignoring(kube::kNotFound));
  }
  co_return Status();
}

}  // namespace arcsim::github
