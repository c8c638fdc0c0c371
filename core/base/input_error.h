#pragma once

#include <stdexcept>
#include <string>

namespace arcsim {

struct Location {
  std::string file;
  int line = 0;  // From 1; 0 if the whole file is meant.

  // "file:line", "file" or "".
  std::string ToString() const;
};

// Something wrong in what a user wrote. what() is "file:line: cause".
class InputError : public std::runtime_error {
 public:
  InputError(Location location, std::string cause);
  explicit InputError(std::string cause) : InputError({}, std::move(cause)) {}

  const Location& location() const { return location_; }
  const std::string& cause() const { return cause_; }

 private:
  Location location_;
  std::string cause_;
};

}  // namespace arcsim
