#pragma once

#include <string>
#include <vector>

#include "core/base/json.h"

namespace arcsim::charts {

struct Context;

// A value whose key the chart has, and which it leaves out of what it renders.
struct DroppedValue {
  enum class Reason {
    kUnknownMode,    // `detail` is the mode as it was given.
    kDindContainer,  // The mode dind puts its own in the place of this one.
    kDindName,       // The mode dind adds its own of the name `detail` beside this one.
    kNeedsSetting,   // It is read only with the setting `detail`.
    kOverruled,      // It is not read, since the setting `detail` is given.
    kReservedKey,
    kZero,
  };

  std::string path;
  Reason reason;
  std::string detail;
};

// The context's `values` are the user's alone, with no defaults.
std::vector<DroppedValue> FindDroppedValues(const Context& context);

// Whether a value is null or "", or is a map or a list that holds nothing else.
bool IsBlank(const Json& value);

}  // namespace arcsim::charts
