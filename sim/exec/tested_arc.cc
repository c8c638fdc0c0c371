#include "sim/exec/tested_arc.h"

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/net/real/real_clock.h"
#include "core/runtime/task_group.h"
#include "sim/exec/lockstep/lockstep_clock.h"
#include "sim/exec/real_image.h"

namespace arcsim::exec {
namespace {

std::optional<Duration> ReadLongestPause(const std::string& text) {
  if (text.empty()) return std::nullopt;
  if (text == "none") return sim::kLongestRun;
  const std::optional<Duration> pause = ParseDuration(text);
  if (pause && *pause >= 1s) return std::min(*pause, sim::kLongestRun);
  throw InputError(fmt::format(
      "--exec-longest-pause takes a duration of 1s or more, or `none`, not {}", Quote(text)));
}

Task<int> ExitOnInputError(Task<int> program, Process& pod) {
  try {
    co_return co_await program;
  } catch (const InputError& mistake) {
    pod.log.Error(mistake.cause());
    co_return 1;
  }
}

// A simulation notices an interruption at its next event, which in real time may be a minute away.
Task<> PollForInterruption(Clock& clock, const std::atomic<bool>& interrupted) {
  while (!interrupted) co_await clock.Sleep(250ms);
  throw std::runtime_error("interrupted");
}

}  // namespace

TestedArc::TestedArc(const Options& options)
    : charts_(options.charts), longest_pause_(ReadLongestPause(options.longest_pause)) {
  if (!IsOneOf(options.clock, {"", "virtual", "real"})) {
    throw InputError("--exec-clock takes `virtual` or `real`, not " + Quote(options.clock));
  }
  if (options.controller.empty() && options.listener.empty()) {
    if (options.longest_pause.empty() && options.clock.empty()) return;
    throw InputError(fmt::format("{} needs --exec-controller or --exec-listener",
                                 options.clock.empty() ? "--exec-longest-pause" : "--exec-clock"));
  }
  image_ = std::make_unique<RealImage>(options.controller, options.listener);
  in_real_time_ = options.clock == "real";
  if (in_real_time_) return;
  const Status possible = image_->CheckVirtualTime();
  if (possible.ok()) return;
  if (options.clock == "virtual") throw InputError("--exec-clock virtual: " + possible.message());
  in_real_time_ = true;
  fallback_note_ = "running in real time, since virtual time cannot be had: " + possible.message();
}

TestedArc::~TestedArc() = default;

sim::LoadOptions TestedArc::Adjust(sim::LoadOptions options) const {
  if (in_real_time_) options.default_timings = ShortTimings();
  options.charts = charts_;
  options.any_version = has_binaries() && !charts_.empty();
  return options;
}

Paced TestedArc::Pace(sim::Scenario scenario) const {
  Paced paced =
      in_real_time_ ? SetPace(std::move(scenario), longest_pause_) : Paced{std::move(scenario)};
  if (!fallback_note_.empty()) paced.notes.push_back(fallback_note_);
  if (has_binaries() && !paced.scenario.settings.world.traits.empty()) {
    paced.notes.emplace_back("`traits` do not change a real binary, but only charts and CRDs");
  }
  if (has_binaries() && !paced.scenario.settings.world.egress.is_open()) {
    paced.notes.emplace_back("`network` does not hold a real binary back, but only the runners");
  }
  return paced;
}

sim::Outcome TestedArc::Play(const sim::Scenario& scenario,
                             const sim::SimulateOptions& options) const {
  Paced paced = Pace(scenario);
  sim::Outcome outcome = PlayPaced(std::move(paced.scenario), options);
  std::ranges::move(paced.notes, std::back_inserter(outcome.result.notes));
  return outcome;
}

sim::Outcome TestedArc::PlayPaced(sim::Scenario scenario,
                                  const sim::SimulateOptions& options) const {
  std::vector<reports::RealBinary> started;
  const auto play_on = [&](net::IoClock& clock) {
    Install(scenario.settings.world, [&](const sim::ArcBinary& role, Process& pod) {
      return RunBinary(clock, role, pod, &started);
    });
    return sim::SimulateOn(clock, scenario, options);
  };
  sim::Outcome outcome;
  if (!has_binaries()) {
    outcome = sim::Simulate(scenario, options);
  } else if (in_real_time_) {
    net::RealClock clock;
    TaskGroup tasks(clock);
    if (options.interrupted != nullptr)
      tasks.Spawn(PollForInterruption(clock, *options.interrupted));
    outcome = play_on(clock);
  } else {
    LockstepClock clock(sim::SpinLimit(scenario), options.interrupted);
    outcome = play_on(clock);
    for (const std::string& name : clock.busy_waiters()) {
      outcome.result.notes.push_back(name + " kept computing, so time was let pass meanwhile");
    }
  }
  outcome.result.real = {
      .binaries = std::move(started), .charts = charts_, .wall_clock = in_real_time_};
  return outcome;
}

void TestedArc::InstallForServing(sim::WorldOptions& world, net::IoClock& clock) const {
  if (!has_binaries()) return;
  Install(world, [this, &clock](const sim::ArcBinary& role, Process& pod) {
    return ExitOnInputError(RunBinary(clock, role, pod, nullptr), pod);
  });
}

// A program for which no binary was given is left to whatever would have run it.
void TestedArc::Install(sim::WorldOptions& world, Launcher launch) const {
  world.cluster.find_program = [this, launch = std::move(launch),
                                otherwise = world.cluster.find_program](
                                   const cluster::Launch& container) -> std::optional<Program> {
    const std::optional<sim::ArcBinary> role = sim::FindArcBinary(container);
    if (role && image_->Has(*role)) return std::bind_front(launch, *role);
    return otherwise ? otherwise(container) : std::nullopt;
  };
}

Task<int> TestedArc::RunBinary(net::IoClock& clock, sim::ArcBinary role, Process& pod,
                               std::vector<reports::RealBinary>* started) const {
  RealProgram program = image_->ProgramFor(role);
  program.built_in_chart = charts_.empty();
  const Binary& binary = program.binary;
  if (!in_real_time_ && !binary.is_go) {
    throw InputError(fmt::format("{}: {} is not a Go program, so it needs `--exec-clock real`",
                                 binary.flag, binary.path.string()));
  }
  const reports::RealBinary ran = {role.listener ? "listener" : "controller", binary.path,
                                   binary.sha256};
  if (started != nullptr && std::ranges::count(*started, ran) == 0) started->push_back(ran);
  co_return co_await RunInSandbox(clock, program, pod);
}

}  // namespace arcsim::exec
