#include <csignal>
#include <iostream>

#include <fmt/format.h>
#include <sys/resource.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "core/runtime/await.h"
#include "sim/serve/commands.h"
#include "sim/serve/published_kubeconfig.h"
#include "sim/serve/served_world.h"

namespace arcsim::cli {
namespace {

struct ServeArguments {
  std::string scenario;
  std::string kubeconfig = "arcsim.kubeconfig";
  bool bare = false;
  serve::Ports ports;
  Strings github;
};

void SetGitHubParameter(github::Parameters& parameters, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError(fmt::format("--github takes NAME=VALUE, not {}", Quote(assignment)));
  }
  const Json value = ParseYamlValue(assignment.substr(equals + 1), "--github");
  const Status set = github::SetParameter(parameters, assignment.substr(0, equals), value);
  if (!set.ok()) throw InputError("--github: " + set.message());
}

sim::WorldOptions WithArguments(sim::WorldOptions options, const ServeArguments& arguments) {
  options.cluster.bare = arguments.bare;
  for (const std::string& assignment : arguments.github)
    SetGitHubParameter(options.github, assignment);
  return serve::ForServing(std::move(options));
}

// Each watch takes a descriptor, and the usual soft limit is only 1024.
void AllowManyConnections() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

int Serve(const ServeArguments& arguments) {
  net::RealClock clock;
  net::SignalCatcher signals(clock, {SIGINT, SIGTERM, SIGHUP});
  serve::ReservedPorts ports(clock, arguments.ports);
  serve::PublishedKubeconfig kubeconfig(arguments.kubeconfig);
  Trace trace(clock);
  sim::World world(clock, trace, WithArguments({.seed = net::SecretSeed()}, arguments));
  serve::JobsApi jobs(trace, world.github());
  clock.Settle();

  AllowManyConnections();
  const serve::ServedWorld served(clock, world, jobs, std::move(ports));
  kubeconfig.Publish(served.kubernetes_origin(), served.ca(), served.token());
  std::cout << fmt::format("Kubernetes  {}\nGitHub      {}\nkubeconfig  {}\n",
                           served.kubernetes_origin(), served.github_origin(), arguments.kubeconfig)
            << std::flush;
  clock.RunUntilSet(signals.caught());
  return kExitPassed;
}

}  // namespace

Command ServeCommand() {
  const auto arguments = std::make_shared<ServeArguments>();
  return {
      .name = "serve",
      .summary = "Serve the fake Kubernetes and GitHub on loopback, in real time",
      .example = "arcsim serve --kubeconfig /tmp/arcsim.kubeconfig",
      .options =
          {
              {"SCENARIO", "", "Play this first, in virtual time, and serve its end state",
               &arguments->scenario},
              {"--kubeconfig", "FILE",
               fmt::format("Written once ready (default {})", arguments->kubeconfig),
               &arguments->kubeconfig},
              {"--bare", "", "Leave out nodes, the scheduler and the kubelet", &arguments->bare},
              {"--port", "N", "The API server's port (default: any free one)",
               &arguments->ports.kubernetes},
              {"--github-port", "N", "GitHub's port (default: any free one)",
               &arguments->ports.github},
              {"--github", "NAME=VALUE",
               "Set one of GitHub's modelling parameters, as flow=acquire", &arguments->github},
          },
      .run = [arguments] { return Serve(*arguments); },
  };
}

}  // namespace arcsim::cli
