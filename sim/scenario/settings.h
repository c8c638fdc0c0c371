#pragma once

#include <string>
#include <vector>

#include "sim/findings/thresholds.h"
#include "sim/input/node.h"
#include "sim/scenario/formats.h"
#include "sim/scenario/value_override.h"
#include "sim/world/world.h"

namespace arcsim::sim {

// The keys of a scenario that a variant can override.
struct Settings {
  static const Strings& Keys();

  // The `format` that a scenario or a variant gives, if any. Throws InputError.
  static std::optional<std::int64_t> ReadFormat(const Node& node);

  // Overrides these with the entries of `node` that are among Keys(). Maps merge, and lists
  // replace. Throws InputError.
  void Read(const Node& node);

  // A version of ARC, as `arc` or a step's `version` gives it, with `latest` resolved. It need not
  // be modelled. Throws InputError.
  static std::string ReadArcVersion(const Node& node);

  // Throws UnknownRelease unless this version can be played.
  void RequirePlayable(const std::string& version, const Location& location) const;

  // Whether a version that arcsim does not model is accepted. It comes from the command line.
  bool any_version = false;
  std::string name;
  std::string description;
  Strings links;
  Strings tags;
  std::string arc{releases::kDefaultVersion};
  // Where `arc` was written. It is checked only if it is used, which a variant or a flag decides.
  Location arc_location;
  std::vector<ValueOverride> overrides;
  Thresholds thresholds;
  CheckRules check_rules;
  WorldOptions world;
};

}  // namespace arcsim::sim
