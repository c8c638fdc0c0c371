#pragma once

#include <optional>
#include <string>

#include "sim/input/keys.h"
#include "sim/match/filter.h"

namespace arcsim::sim {

// The value of an `expect`, `always` or `until` step.
struct Expectation {
  static const Keys& AllKeys();

  // `saved` holds the names saved so far, and `steps` the names of the steps up to and including
  // this one. Throws InputError, also for an expectation that could never fail or never hold.
  static Expectation Parse(const Node& node, const Strings& saved, const Strings& steps);

  Location location;
  Filter filter;
  // None means at least one.
  std::optional<Pattern> count;
  Pattern all;
  std::optional<Pattern> latency;
  // The index of the first step whose history counts.
  std::optional<std::size_t> since;
  std::optional<Duration> within;
  std::optional<Duration> lasts;
  // Names, and the paths of the fields to keep under them.
  StringMap save;
  std::string known_failure;
};

}  // namespace arcsim::sim
