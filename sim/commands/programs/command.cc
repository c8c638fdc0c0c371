#include "sim/commands/programs/command.h"

#include <array>
#include <climits>
#include <csignal>

#include <fmt/format.h>
#include <unistd.h>

#include "controller/listener/program.h"
#include "controller/names/programs.h"
#include "controller/releases/release_name.h"
#include "controller/scaleset/program.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/net/real/http_server.h"
#include "sim/commands/common/console.h"
#include "sim/commands/programs/cluster_transport.h"
#include "sim/scenario/load.h"

namespace arcsim::cli {
namespace {

// One of ARC's programs, and what it needs of the machine.
struct HostedProgram {
  std::string_view executable;
  Task<int> (*run)(Process&, releases::Release);
  // The variable, if any, that names a file which the program reads.
  std::string file_variable;
};

struct ProgramArguments {
  std::string arc{releases::kDefaultVersion};
  std::string kubeconfig;
  Strings flags;
};

StringMap Environment() {
  StringMap env;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text(*entry);
    const std::size_t equals = text.find('=');
    if (equals != std::string_view::npos)
      env.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return env;
}

std::string Hostname() {
  std::array<char, _POSIX_HOST_NAME_MAX + 1> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "localhost";
}

Result<OpenPort> OpenOnLoopback(net::RealClock& clock, const Endpoint& endpoint) {
  ARCSIM_ASSIGN(net::Acceptor acceptor, net::Acceptor::Listen(clock, endpoint.port));
  return std::make_shared<net::HttpServer>(clock, std::move(acceptor), *endpoint.handler,
                                           net::ServerOptions{.log = ConsoleLog(clock)});
}

Task<> RunAndReport(Task<int> program, int& exit_code, Latch& exited) {
  exit_code = co_await program;
  exited.Set();
}

int RunProgram(const HostedProgram& program, const ProgramArguments& arguments) {
  // A chart's suffix does not reach the programs in its image.
  const releases::Release release = {
      releases::WithoutSuffix(sim::ReadReleaseFlag("--arc", arguments.arc))};
  if (release.version.empty()) throw releases::UnknownRelease({"--arc"}, "");
  const StringMap env = Environment();
  net::RealClock clock;
  net::SignalCatcher signals(clock, {SIGINT, SIGTERM});
  programs::ClusterTransport network(clock, programs::FindCluster(arguments.kubeconfig, env));
  Process process{
      .clock = clock,
      .random = Random(net::SecretSeed()),
      .log = ConsoleLog(clock),
      .network = network,
      .stop = signals.caught(),
      .hostname = Hostname(),
      .argv = arguments.flags,
      .env = env,
      .serve = [&](const Endpoint& endpoint) { return OpenOnLoopback(clock, endpoint); }};
  process.argv.emplace(process.argv.begin(), program.executable);
  network.SetInClusterConfig(process);
  if (const std::string& path = Lookup(env, program.file_variable); !path.empty()) {
    process.files[path] = ReadFile(path);
  }

  int exit_code = 0;
  Latch exited(clock);
  TaskGroup tasks(clock);
  tasks.Spawn(RunAndReport(program.run(process, release), exit_code, exited));
  clock.RunUntilSet(exited);
  return exit_code;
}

// Adds what both commands share.
Command ProgramCommand(HostedProgram program, Command command) {
  const auto arguments = std::make_shared<ProgramArguments>();
  command.options = {
      {"--arc", "RELEASE", fmt::format("Behave as this ARC release (default {})", arguments->arc),
       &arguments->arc},
      {"--kubeconfig", "FILE", "The cluster (default: $KUBECONFIG, or else the pod's own)",
       &arguments->kubeconfig},
  };
  command.other_arguments = &arguments->flags;
  command.run = [program = std::move(program), arguments] {
    return RunProgram(program, *arguments);
  };
  return command;
}

}  // namespace

Command ControllerCommand() {
  return ProgramCommand(
      {.executable = names::kControllerExecutable, .run = scaleset::RunController},
      {.name = "controller",
       .summary = "Run arcsim's ARC controller against a cluster, with ARC's flags and environment",
       .example = "arcsim controller --kubeconfig kubeconfig --auto-scaling-runner-set-only"});
}

Command ListenerCommand() {
  return ProgramCommand(
      {.executable = names::kListenerExecutable,
       .run = listener::RunListener,
       .file_variable = "LISTENER_CONFIG_PATH"},
      {.name = "listener",
       .summary = "Run arcsim's ARC listener against a cluster, with ARC's configuration file",
       .example = "LISTENER_CONFIG_PATH=config.json arcsim listener --kubeconfig kubeconfig"});
}

}  // namespace arcsim::cli
