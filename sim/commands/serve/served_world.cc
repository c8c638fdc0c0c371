#include "sim/commands/serve/served_world.h"

#include "core/base/input_error.h"
#include "core/kube/api_status.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/listen.h"
#include "sim/world/programs.h"

namespace arcsim::serve {
namespace {

constexpr int kKeptLogLines = 10'000;

Task<int> LogErrorAndExit(Process& process, std::string message) {
  process.log.Error(std::move(message));
  co_return 1;
}

// In `run`, an ARC image of a release that is not modelled ends the scenario. When serving, only
// that container fails, and its log says why.
std::optional<Program> FailingProgramIfUnmodelled(const cluster::Launch& launch) {
  try {
    sim::FindProgram(launch, {}, {});
    return std::nullopt;
  } catch (const InputError& error) {
    return
        [message = error.cause()](Process& process) { return LogErrorAndExit(process, message); };
  }
}

}  // namespace

ReservedPorts::ReservedPorts(net::RealClock& clock, Ports ports)
    : kubernetes(cli::ListenOrThrow(clock, ports.kubernetes)),
      github(cli::ListenOrThrow(clock, ports.github)) {}

sim::WorldOptions OptionsForServing(sim::WorldOptions options) {
  options.api_server.bookkeeping = apiserver::Bookkeeping::kFull;
  options.cluster.log_lines = kKeptLogLines;
  options.cluster.find_program = FailingProgramIfUnmodelled;
  return options;
}

ServedWorld::ServedWorld(net::RealClock& clock, sim::World& world, JobsApi& jobs,
                         ReservedPorts ports)
    : token_(world.api_server().IssueToken("admin", {"system:masters"})),
      github_(clock, std::move(ports.github), world.github_gateway(),
              {.log = cli::ConsoleLog(clock)}),
      router_(world.kube_gateway(), jobs, token_, github_.origin()),
      kubernetes_(clock, std::move(ports.kubernetes), router_,
                  {.tls = *net::TlsContext::ForServer(authority_.Issue({"127.0.0.1", "localhost"})),
                   .refusal = kube::ToResponse,
                   .log = cli::ConsoleLog(clock)}) {}

}  // namespace arcsim::serve
