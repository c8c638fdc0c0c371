#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/net/real/real_clock.h"
#include "sim/exec/pace.h"
#include "sim/scenario/load.h"
#include "sim/scenario/simulate.h"

namespace arcsim::exec {

// Which binaries to run and how, as the user wrote it. What was not given is empty.
struct Options {
  std::string controller;
  std::string listener;
  std::string longest_pause;
};

// ARC's programs as real processes. One may be used by many threads at once.
class RealArc {
 public:
  // Null if the options name no binary. Throws InputError for what is known to be wrong already.
  static std::unique_ptr<const RealArc> From(const Options& options);
  explicit RealArc(const Options& options);
  ~RealArc();

  // `options`, for scenarios that are to be played here.
  static sim::LoadOptions Adjust(sim::LoadOptions options);

  // As sim::Simulate, but paced, on the real clock, and with the binaries.
  sim::Outcome Play(const sim::Scenario& scenario, const sim::SimulateOptions& options) const;

  Paced Pace(sim::Scenario scenario) const;
  // From now on a world with these options starts the binaries; a program for which none was given
  // is left to what was there. This and `clock`, which is the world's, outlive the world. A binary
  // that is missing or does not fit throws InputError out of the clock, or with `outlive_mistakes`
  // logs that and exits 1.
  void Install(sim::WorldOptions& world, net::RealClock& clock,
               bool outlive_mistakes = false) const;

 private:
  class Image;
  std::unique_ptr<Image> image_;
  std::optional<Duration> longest_pause_;
};

}  // namespace arcsim::exec
