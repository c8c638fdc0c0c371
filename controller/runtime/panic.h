#pragma once

#include <stdexcept>

namespace arcsim::runtime {

// A Go panic in the program being modelled, with Go's text. Only a reconciler may throw one: its
// Manager then recovers, or ends the process.
class Panic : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  static Panic NilMap() { return Panic{"assignment to entry in nil map"}; }
  static Panic NilPointer() {
    return Panic{"runtime error: invalid memory address or nil pointer dereference"};
  }
};

}  // namespace arcsim::runtime
