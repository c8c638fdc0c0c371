#pragma once

#include <stdexcept>
#include <string_view>

namespace arcsim {

// A bug in arcsim itself. Bad input is never one: see InputError and Status.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

[[noreturn]] void FailCheck(std::string_view condition, std::string_view file, int line);

}  // namespace arcsim

// Throws InternalError unless `condition` holds, in every kind of build.
#define ARCSIM_CHECK(condition) \
  ((condition) ? void() : ::arcsim::FailCheck(#condition, __FILE__, __LINE__))
