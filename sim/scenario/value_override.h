#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/input_error.h"
#include "core/base/json.h"

namespace arcsim::sim {

// One value of one install, as `set` and --set give it.
struct ValueOverride {
  // `target` is INSTALL.path or INSTALL.values.path. As in Helm, a path may index a list, as in
  // containers[0].image, and \. is a dot within a key. Throws InputError.
  static ValueOverride Parse(std::string_view target, Json value, Location location);
  // Reads TARGET=VALUE, where the value is YAML.
  static ValueOverride ParseFlag(std::string_view text);

  // A map merges into what is there, and anything else replaces it.
  void ApplyTo(Json& values) const;
  bool IsFromFlag() const { return location.line == 0; }
  // Whether it sets the value at a path such as "a.b[0]", or one above or below that.
  bool Overlaps(std::string_view other) const;

  std::string install;
  std::vector<Json> path;  // Keys and indexes.
  Json value;
  Location location;
};

}  // namespace arcsim::sim
