#include "sim/commands/serve/command.h"

#include <csignal>

#include <fmt/format.h>
#include <unistd.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "core/runtime/task_group.h"
#include "reports/escape.h"
#include "reports/terminal.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/exec_flags.h"
#include "sim/commands/common/load_flags.h"
#include "sim/commands/common/output.h"
#include "sim/commands/serve/published_kubeconfig.h"
#include "sim/commands/serve/served_world.h"
#include "sim/scenario/interruption.h"
#include "sim/scenario/playback.h"
#include "sim/scenario/suite.h"

namespace arcsim::cli {
namespace {

struct ServeArguments {
  std::string scenario;
  std::string variant;
  std::string arc;
  std::optional<std::uint64_t> seed;
  std::string kubeconfig = "arcsim.kubeconfig";
  bool bare = false;
  serve::Ports ports;
  Strings github;
  exec::Options exec;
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
  return serve::OptionsForServing(std::move(options));
}

// Without a file, an empty scenario. Of several variants, the first.
sim::Scenario ChooseScenario(const ServeArguments& arguments, sim::LoadOptions options) {
  if (arguments.scenario.empty()) {
    if (!arguments.variant.empty() || !arguments.arc.empty()) {
      throw InputError("--variant and --arc need a SCENARIO");
    }
    sim::Scenario empty;
    empty.settings.world.seed = arguments.seed.value_or(net::SecretSeed());
    empty.settings.world.timings = options.default_timings;
    return empty;
  }
  if (std::filesystem::is_directory(arguments.scenario)) {
    throw InputError({arguments.scenario}, "is a folder; `serve` plays one file");
  }
  options.seed = arguments.seed;
  if (!arguments.arc.empty())
    options.releases = {sim::ReadReleaseFlag("--arc", arguments.arc, options)};
  Strings inputs;
  sim::Entry first =
      sim::LoadSuite({arguments.scenario}, {.variant = arguments.variant}, options, &inputs)
          .front();
  RequireDistinctFiles({arguments.kubeconfig}, inputs);
  return RequireScenario(std::move(first));
}

// In real time the next event may be a minute away.
Task<> PollForCtrlC(Clock& clock, const std::atomic<bool>& interrupted) {
  while (!interrupted) co_await clock.Sleep(250ms);
  throw sim::Interruption();
}

// Prints the verdict. Gives an exit status if there is nothing to serve.
std::optional<int> PlayAndReport(sim::Playback& playback, bool in_real_time,
                                 const std::atomic<bool>& interrupted) {
  sim::World& world = playback.world();
  const Trace::Subscription interrupter =
      sim::InterruptWhenSet(world.clock(), world.trace(), interrupted);
  TaskGroup polling(world.clock());
  if (in_real_time) polling.Spawn(PollForCtrlC(world.clock(), interrupted));
  const auto started = std::chrono::steady_clock::now();
  try {
    reports::ScenarioResult result = playback.Play();
    // Ctrl-C reaches helm too, so it may have spoilt a run that came to an end.
    if (interrupted) throw sim::Interruption();
    result.wall_time = std::chrono::steady_clock::now() - started;
    Print("{}", reports::ShowResult(result, reports::WantsColour(STDOUT_FILENO)));
    return result.verdict == reports::Verdict::kInvalid ? std::optional(kExitBadInput)
                                                        : std::nullopt;
  } catch (const sim::Interruption&) {
    Print("stopped while the scenario was playing, so nothing was served\n");
    return kExitPassed;
  }
}

// The clients of a served world run in real time, so real binaries in it must too.
exec::Options WithRealClock(exec::Options options) {
  if (options.clock == "virtual") throw InputError("--exec-clock: `serve` always keeps real time");
  const bool has_binaries = !options.controller.empty() || !options.listener.empty();
  if (has_binaries && options.clock.empty()) options.clock = "real";
  return options;
}

int Serve(const ServeArguments& arguments) {
  const exec::TestedArc arc(WithRealClock(arguments.exec));
  sim::Scenario scenario = arc.Pace(ChooseScenario(arguments, arc.Adjust({}))).scenario;
  scenario.settings.world = WithArguments(std::move(scenario.settings.world), arguments);
  RequireDistinctFiles({arguments.kubeconfig}, FilesOf(arguments.exec));
  const std::atomic<bool>& interrupted = CatchCtrlC();
  const bool plays = !arguments.scenario.empty();
  net::RealClock clock(plays && !arc.has_binaries() ? net::RealClock::Start::kVirtual
                                                    : net::RealClock::Start::kNow);
  arc.InstallForServing(scenario.settings.world, clock);
  serve::ReservedPorts ports(clock, arguments.ports);
  serve::PublishedKubeconfig kubeconfig(arguments.kubeconfig);
  Trace trace(clock);
  sim::Playback playback(clock, trace, scenario);
  serve::JobsApi jobs(trace, playback.world().github());
  if (const auto status =
          plays ? PlayAndReport(playback, arc.has_binaries(), interrupted) : std::nullopt)
    return *status;
  playback.model_notes().OnNote(
      [](const std::string& note) { PrintError("note: {}\n", reports::Printable(note)); });
  clock.GoLive();
  clock.Settle();

  net::AllowManyConnections();
  // This takes the signals over from CatchCtrlC.
  net::SignalCatcher signals(clock, {SIGINT, SIGTERM});
  if (interrupted) return kExitPassed;
  const serve::ServedWorld served(clock, playback.world(), jobs, std::move(ports));
  kubeconfig.Publish(served.kubernetes_origin(), served.ca(), served.token());
  Print("Kubernetes  {}\nGitHub      {}\nkubeconfig  {}\n", served.kubernetes_origin(),
        served.github_origin(), arguments.kubeconfig);
  clock.RunUntilSet(signals.caught());
  return kExitPassed;
}

}  // namespace

Command ServeCommand() {
  const auto arguments = std::make_shared<ServeArguments>();
  return WithExecFlags(
      arguments->exec,
      {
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
                  {"--bare", "", "Leave out nodes, the scheduler and the kubelet",
                   &arguments->bare},
                  {"--port", "N", "The API server's port (default: any free one)",
                   &arguments->ports.kubernetes},
                  {"--github-port", "N", "GitHub's port (default: any free one)",
                   &arguments->ports.github},
                  {"--github", "NAME=VALUE",
                   "Set one of GitHub's modelling parameters, as flow=acquire", &arguments->github},
                  {"--variant", "NAME", "The scenario's variant (default: its first)",
                   &arguments->variant},
                  {"--arc", "RELEASE", "The ARC release, for a variant that names none",
                   &arguments->arc},
                  {"--seed", "N", "The seed (default: the scenario's, or else a random one)",
                   &arguments->seed},
              },
          .run = [arguments] { return Serve(*arguments); },
      });
}

}  // namespace arcsim::cli
