#include "sim/world/world.h"

#include <fmt/format.h>

#include "fakes/addons/addons.h"
#include "sim/world/known_images.h"
#include "sim/world/programs.h"

namespace arcsim::sim {
namespace {

constexpr Duration kLongestAddonStart = 1h;

bool IsAvailable(const kube::Object& deployment) {
  return Int(deployment.status(), "availableReplicas") > 0;
}

Task<int> ExitEarly(EarlyExit exit, Process& process) {
  if (!exit.error.empty()) process.log.Error(exit.error);
  co_return exit.code;
}

}  // namespace

World::World(Clock& clock, Trace& trace, WorldOptions options)
    : clock_(clock),
      trace_(trace),
      options_(std::move(options)),
      random_(options_.seed),
      state_(trace),
      api_server_(clock, random_.Fork(), trace, options_.api_server),
      github_(clock, random_.Fork(), trace, options_.timings, options_.github),
      kube_gateway_(clock, trace, api_server_,
                    [this](const Request& request) { return api_server_.Describe(request); }),
      github_gateway_(clock, trace, github_,
                      [this](const Request& request) -> std::optional<event::GitHubCall> {
                        event::GitHubCall call = github_.Describe(request);
                        if (call.operation.empty()) return std::nullopt;
                        return call;
                      }),
      pod_network_(clock, random_.Fork(), options_.timings, ApiOrigin(), kube_gateway_,
                   github_gateway_, options_.egress),
      admin_token_(api_server_.IssueToken("admin", {"system:masters"})),
      admin_(ClientAs("")),
      applier_(api_server_),
      cluster_({clock, trace, api_server_, kube_gateway_, pod_network_}, random_.Fork(),
               ClusterOptions()) {
  api_server_.SetWebhookTransport(cluster_.services());
}

World::~World() = default;

Task<Status> World::Start() {
  const Time deadline = clock_.Now() + kLongestAddonStart;
  for (const std::string& addon : options_.addons) {
    for (Json& object : addons::Manifests(addon)) {
      ARCSIM_CO_TRY((co_await applier_.Apply(admin_, Share(std::move(object))))
                        .WithContext("installing the add-on " + addon));
    }
  }
  for (const auto& [key, first_seen] : State::Objects(state_.objects(kube::kDeployments.kind))) {
    while (!IsAvailable(state_.objects(kube::kDeployments.kind).at(key))) {
      if (clock_.Now() > deadline) {
        co_return Status::Error(fmt::format(
            "the add-on {} did not start; is there a node that it can run on?", key.ToString()));
      }
      co_await clock_.Sleep(100ms);
    }
  }
  co_return Status();
}

kube::Client World::ClientAs(const std::string& user) {
  kube::ClientConfig config{.origin = ApiOrigin(), .token = admin_token_, .user_agent = "arcsim"};
  if (!user.empty()) config.headers.Add("impersonate-user", user);
  return {clock_, kube_gateway_, std::move(config)};
}

std::string World::ApiOrigin() const {
  return fmt::format("https://{}:{}", options_.cluster.api_host, options_.cluster.api_port);
}

cluster::Options World::ClusterOptions() {
  cluster::Options cluster = options_.cluster;
  cluster.timings = options_.timings;
  cluster.find_program = std::bind_front(&World::FindProgram, this);
  if (options_.knows_images) cluster.image_user = UserOfImage;
  return cluster;
}

std::optional<Program> World::FindProgram(const cluster::Launch& launch) {
  const auto& find_first = options_.cluster.find_program;
  if (auto program = find_first ? find_first(launch) : std::nullopt) return program;
  if (const auto exit = options_.knows_images ? EarlyExitOf(launch) : std::nullopt) {
    return std::bind_front(ExitEarly, *exit);
  }
  if (auto program =
          sim::FindProgram(launch, options_.traits, options_.timings, RunnerHostFor(launch))) {
    return program;
  }
  return addons::FindProgram(launch.image, std::bind_front(&Applier::IsDeclared, &applier_));
}

github::RunnerHost World::RunnerHostFor(const cluster::Launch& launch) {
  github::RunnerHost host{
      .runs_job_containers = options_.runs_job_containers,
      .container_end = std::bind_front(&cluster::Cluster::ContainerEnd, &cluster_)};
  const kube::Object pod(launch.pod);
  if (const std::string docker = DockerContainerOf(pod); options_.knows_images && !docker.empty()) {
    host.is_docker_running = [this, key = pod.key(), docker] {
      return cluster_.ContainerEnd(key, docker) != nullptr;
    };
  }
  return host;
}

}  // namespace arcsim::sim
