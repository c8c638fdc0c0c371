#pragma once

#include <string_view>

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim::scaleset {

// Collects the failures of a series of calls, in which one that fails does not stop the rest.
class Failures {
 public:
  explicit Failures(std::string_view separator = "; ") : separator_(separator) {}

  void Add(const Status& status);
  // Success if there were none. It is a rate limit if any was, and then has the longest cooldown.
  Status status() const;

 private:
  std::string_view separator_;
  Strings messages_;
  Status rate_limit_;
};

}  // namespace arcsim::scaleset
