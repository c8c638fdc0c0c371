#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>

#include "core/base/status.h"
#include "core/base/time.h"

namespace arcsim::runtime {

// The exit code of a Go program whose flags are wrong, or which panics.
inline constexpr int kUsageExit = 2;

// Reads a command line as Go's flag package does: one dash or two, `-name=value` or `-name value`,
// a bare `-name` for a bool, and nothing after the first word that is not a flag.
class Flags {
 public:
  // Each flag writes to a variable that holds its default. A Strings gains an item on each use.
  using Target = std::variant<std::string*, bool*, std::int64_t*, Duration*, Strings*>;

  void Add(std::string name, Target target);
  // Accepts a flag of this type that has no effect here.
  template <class T>
  void Accept(std::string name) {
    Add(std::move(name), static_cast<T*>(nullptr));
  }

  // Skips argv[0]. A failure has Go's message, and calls for kUsageExit.
  Status Parse(const Strings& argv) const;

 private:
  std::map<std::string, Target, std::less<>> targets_;
};

}  // namespace arcsim::runtime
