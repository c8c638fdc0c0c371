#include "sim/exec/pod_process.h"

#include <csignal>

#include <fmt/format.h>

#include "controller/scaleset/settings.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "sim/exec/bridge.h"
#include "sim/exec/lockstep/clocked_process.h"
#include "sim/exec/lockstep/lockstep_clock.h"
#include "sim/exec/metrics_relay.h"
#include "sim/exec/on_exit.h"
#include "sim/exec/sandbox.h"
#include "sim/history/log_lines.h"

namespace arcsim::exec {
namespace {

constexpr std::string_view kRootsFolder = "/var/run/arcsim";

SandboxSpec SpecOf(const RealProgram& program, const Process& pod, bool in_virtual_time) {
  const Binary& binary = program.binary;
  const std::string executable = program.role.listener ? "/ghalistener" : "/manager";
  SandboxSpec spec{.hostname = pod.hostname,
                   .argv = {executable},
                   .env = pod.env,
                   .files = pod.files,
                   .read_only_mounts = {{executable, binary.path.string()}},
                   .trap_waits = in_virtual_time};
  if (binary.is_arcsim) {
    spec.argv.insert(spec.argv.end(), {program.role.listener ? "listener" : "controller", "--arc",
                                       program.role.tag});
    for (const std::string& folder : PrivateLibraryFolders())
      spec.read_only_mounts.emplace(folder, folder);
  }
  spec.argv.insert(spec.argv.end(), pod.argv.begin() + 1, pod.argv.end());
  spec.env.try_emplace("PATH", "/usr/bin:/bin");
  // More threads would only take more waking, since computing takes no virtual time.
  if (in_virtual_time) spec.env.try_emplace("GOMAXPROCS", "1");
  for (const std::string& path : binary.referenced_files) {
    if (!spec.files.contains(path)) spec.read_only_mounts.emplace(path, path);
  }

  // Every server is really the bridge, so the pod's own DNS settings and CAs are replaced.
  const std::string roots = fmt::format("{}/ca.crt", kRootsFolder);
  spec.files["/etc/resolv.conf"] = "nameserver 127.0.0.1\n";
  spec.files["/etc/hosts"] = "";
  spec.files[roots] = program.authority.certificate();
  spec.env["SSL_CERT_FILE"] = roots;
  spec.env["SSL_CERT_DIR"] = kRootsFolder;
  if (const auto ca = spec.files.find(fmt::format("{}/ca.crt", kServiceAccountFolder));
      ca != spec.files.end()) {
    ca->second = program.authority.certificate();
  }
  return spec;
}

void RequireSandbox(const Status& status) {
  if (status.ok()) return;
  throw InputError("bubblewrap could not make a sandbox: " + status.message());
}

// The controller deletes a scale set whose chart it does not accept. That is for a scenario to see
// if the controller is what its image says, and otherwise the user has brought the wrong one.
void RequireNoVersionMismatch(const RealProgram& program, const sim::LogEntry& entry) {
  if (!Contains(entry.message, "doesn't match the build version")) return;
  const std::string built_as =
      Text(entry.fields, "buildVersion") + Text(entry.fields, "targetVersion");
  if (built_as.empty() || built_as == program.role.tag) return;
  program.binary.FailAsWrongVersion(built_as, program.role.tag);
}

// A scenario may mean to pass a flag that its release does not have. But if our model of that
// release takes the flags, the binary is of some other release than the built-in chart.
void RequireFlagsAccepted(const RealProgram& program, const Process& pod,
                          const sim::LogEntry& entry) {
  if (!program.built_in_chart || program.role.listener ||
      !releases::IsKnownVersion(program.role.tag) ||
      !entry.message.starts_with("flag provided but not defined") ||
      !scaleset::Settings({program.role.tag}).ReadFlags(pod.argv).ok()) {
    return;
  }
  throw InputError(fmt::format(
      "{}: {} refuses the flags of the built-in chart for {} ({}); give the charts that belong to "
      "it with --charts DIR",
      program.binary.flag, program.binary.path.string(), program.role.tag, entry.message));
}

Task<> CallOnStop(Latch& stop, std::function<void()> action) {
  co_await stop.Wait();
  action();
}

}  // namespace

Task<int> RunInSandbox(net::IoClock& clock, RealProgram program, Process& pod) {
  auto* lockstep = dynamic_cast<LockstepClock*>(&clock);
  Sandbox sandbox(clock, program.bubblewrap, SpecOf(program, pod, lockstep != nullptr));
  std::optional<ClockedProcess> clocked;
  if (lockstep != nullptr) {
    clocked.emplace(*lockstep, "the program in pod " + pod.hostname, sandbox.TakeTrap());
  }
  const Result<NetworkNamespace> network = co_await sandbox.Prepare();
  RequireSandbox(network.status());

  Endpoint metrics = MetricsEndpointOf(pod, program.role.listener);
  Bridge bridge(clock, *network, program.authority, pod, metrics.port);
  RequireSandbox(bridge.Open());
  MetricsRelay relay(
      clock, *network, metrics,
      clocked ? MetricsRelay::Scraping::kOnRequest : MetricsRelay::Scraping::kPeriodic);
  metrics.handler = &relay;
  const Result<OpenPort> metrics_port = metrics.port != 0 ? pod.serve(metrics) : OpenPort();

  if (clocked) clocked->Follow(sandbox.program(), [&bridge] { return bridge.HasUnsentBytes(); });
  sandbox.Start();
  pod.on_hang = [&] {
    sandbox.Signal(SIGSTOP);
    if (clocked) clocked->LeaveStopped();
    relay.Stop();
  };
  const OnExit forget_hang([&pod] { pod.on_hang = nullptr; });
  TaskGroup tasks(clock);
  tasks.Spawn(CallOnStop(pod.stop, [&] {
    sandbox.Signal(SIGTERM);
    if (clocked) clocked->DeliverSignal();
  }));
  while (const std::optional<std::string> line = co_await sandbox.ReadLine()) {
    sim::LogEntry entry = sim::ParseLogLine(*line);
    RequireNoVersionMismatch(program, entry);
    RequireFlagsAccepted(program, pod, entry);
    // A line with no level is usually a fatal error, unless the process was told to stop.
    const LogLevel unstated = pod.stop.is_set() ? LogLevel::kInfo : LogLevel::kError;
    if (!entry.message.empty()) {
      pod.log.Write(entry.level.value_or(unstated), std::move(entry.message));
    }
  }
  co_return co_await sandbox.Wait();
}

}  // namespace arcsim::exec
