#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/net/real/io_clock.h"
#include "sim/exec/pace.h"
#include "sim/scenario/load.h"
#include "sim/scenario/simulate.h"
#include "sim/world/programs.h"

namespace arcsim::exec {

class RealImage;

// Which build of ARC to run and how, as the user wrote it. What was not given is empty.
struct Options {
  std::string controller;
  std::string listener;
  std::string charts;
  // "virtual" or "real".
  std::string clock;
  std::string longest_pause;
};

// The ARC that scenarios are played against: arcsim's model, or real binaries in its place,
// installed from the built-in charts or from upstream's. Many threads may use one at once.
class TestedArc {
 public:
  // Throws InputError for what is known to be wrong already.
  explicit TestedArc(const Options& options = {});
  ~TestedArc();

  bool has_binaries() const { return image_ != nullptr; }
  bool in_real_time() const { return in_real_time_; }
  // If virtual time was wanted and cannot be had, a sentence that says so and why.
  const std::string& fallback_note() const { return fallback_note_; }

  // `options`, for scenarios that are to be played here.
  sim::LoadOptions Adjust(sim::LoadOptions options) const;

  // In real time, shortens the scenario so that it can be waited for.
  Paced Pace(sim::Scenario scenario) const;
  // Both are as sim::Simulate. The first paces the scenario, and the second plays it as it is.
  sim::Outcome Play(const sim::Scenario& scenario, const sim::SimulateOptions& options) const;
  sim::Outcome PlayPaced(sim::Scenario scenario, const sim::SimulateOptions& options) const;

  // Makes a world with these options start the binaries, for a caller that plays it by itself. This
  // and `clock`, which is the world's, outlive the world. A binary that is missing or does not fit
  // logs that and exits 1.
  void InstallForServing(sim::WorldOptions& world, net::IoClock& clock) const;

 private:
  using Launcher = std::function<Task<int>(const sim::ArcBinary&, Process&)>;

  void Install(sim::WorldOptions& world, Launcher launch) const;
  Task<int> RunBinary(net::IoClock& clock, sim::ArcBinary role, Process& pod,
                      std::vector<reports::RealBinary>* started) const;

  std::unique_ptr<RealImage> image_;
  std::string charts_;
  std::optional<Duration> longest_pause_;
  bool in_real_time_ = false;
  std::string fallback_note_;
};

}  // namespace arcsim::exec
