#include "sim/exec/real_arc.h"

#include <map>
#include <mutex>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/runtime/task_group.h"
#include "sim/exec/pod_process.h"
#include "sim/exec/sandbox.h"

namespace arcsim::exec {
namespace {

constexpr std::string_view kVersionPlaceholder = "{version}";

std::optional<Duration> ReadLongestPause(const std::string& text) {
  if (text.empty()) return std::nullopt;
  if (text == "none") return sim::kLongestRun;
  const std::optional<Duration> pause = ParseDuration(text);
  if (pause && *pause >= 1s) return std::min(*pause, sim::kLongestRun);
  throw InputError(fmt::format(
      "--exec-longest-pause takes a duration of 1s or more, or `none`, not {}", Quote(text)));
}

Task<int> LoggingMistakes(Task<int> program, Process& pod) {
  try {
    co_return co_await program;
  } catch (const InputError& mistake) {
    pod.log.Error(mistake.cause());
    co_return 1;
  }
}

// A simulation notices an interruption at its next event, which here may be a minute away.
Task<> HeedInterruption(Clock& clock, const std::atomic<bool>& interrupted) {
  while (!interrupted) co_await clock.Sleep(250ms);
  throw std::runtime_error("interrupted");
}

}  // namespace

// Stands in for ARC's image, of any tag.
class RealArc::Image {
 public:
  explicit Image(Options options) : options_(std::move(options)) {
    for (const bool listener : {false, true}) {
      if (Has(listener) && !Contains(PathOf(listener), kVersionPlaceholder)) {
        BinaryFor({.listener = listener});
      }
    }
    bubblewrap_ = FindBubblewrap();
  }

  bool Has(bool listener) const { return !PathOf(listener).empty(); }

  Task<int> Run(net::RealClock& clock, sim::ArcBinary role, Process& pod) {
    const RealProgram program = {bubblewrap_, authority_, BinaryFor(role), role};
    program.binary.RequireFits(role.tag);
    co_return co_await RunInSandbox(clock, program, pod);
  }

 private:
  const std::string& PathOf(bool listener) const {
    return listener ? options_.listener : options_.controller;
  }

  const Binary& BinaryFor(const sim::ArcBinary& role) {
    const std::pair<std::string, std::string> key = {
        role.listener ? "--exec-listener" : "--exec-controller",
        ReplaceAll(PathOf(role.listener), kVersionPlaceholder, role.tag)};
    const std::lock_guard lock(inspecting_);
    if (!inspected_.contains(key)) inspected_.emplace(key, Binary::Inspect(key.first, key.second));
    return inspected_.at(key);
  }

  Options options_;
  std::filesystem::path bubblewrap_;
  net::CertificateAuthority authority_{"arcsim"};
  std::mutex inspecting_;
  // By flag and path.
  std::map<std::pair<std::string, std::string>, Binary> inspected_;
};

std::unique_ptr<const RealArc> RealArc::From(const Options& options) {
  if (!options.controller.empty() || !options.listener.empty())
    return std::make_unique<RealArc>(options);
  if (options.longest_pause.empty()) return nullptr;
  throw InputError("--exec-longest-pause needs --exec-controller or --exec-listener");
}

RealArc::RealArc(const Options& options)
    : image_(std::make_unique<Image>(options)),
      longest_pause_(ReadLongestPause(options.longest_pause)) {}

RealArc::~RealArc() = default;

sim::LoadOptions RealArc::Adjust(sim::LoadOptions options) {
  options.default_timings = ShortTimings();
  return options;
}

sim::Outcome RealArc::Play(const sim::Scenario& scenario,
                           const sim::SimulateOptions& options) const {
  Paced paced = Pace(scenario);
  net::RealClock clock;
  Install(paced.scenario.settings.world, clock);
  TaskGroup tasks(clock);
  if (options.interrupted != nullptr) tasks.Spawn(HeedInterruption(clock, *options.interrupted));
  sim::Outcome outcome = sim::SimulateOn(clock, paced.scenario, options);
  std::ranges::move(paced.notes, std::back_inserter(outcome.result.notes));
  return outcome;
}

Paced RealArc::Pace(sim::Scenario scenario) const {
  Paced paced = SetPace(std::move(scenario), longest_pause_);
  if (!paced.scenario.settings.world.traits.empty()) {
    paced.notes.emplace_back("`traits` do not change a real binary, but only charts and CRDs");
  }
  return paced;
}

void RealArc::Install(sim::WorldOptions& world, net::RealClock& clock,
                      bool outlive_mistakes) const {
  world.cluster.find_program = [&image = *image_, &clock, outlive_mistakes,
                                otherwise = world.cluster.find_program](
                                   const cluster::Launch& launch) -> std::optional<Program> {
    const std::optional<sim::ArcBinary> role = sim::FindArcBinary(launch);
    if (!role || !image.Has(role->listener)) return otherwise ? otherwise(launch) : std::nullopt;
    return [&image, &clock, outlive_mistakes, role](Process& pod) {
      Task<int> program = image.Run(clock, *role, pod);
      return outlive_mistakes ? LoggingMistakes(std::move(program), pod) : std::move(program);
    };
  };
}

}  // namespace arcsim::exec
