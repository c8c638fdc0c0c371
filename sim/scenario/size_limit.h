#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/runtime/trace.h"

namespace arcsim::sim {

// Makes the clock throw InputError once a world holds too much, or one object asks for too much.
class SizeLimit {
 public:
  struct Limits {
    std::int64_t pods;
    // Events do not count.
    std::int64_t objects;
  };

  SizeLimit(Clock& clock, Trace& trace, Limits limits = {.pods = 100'000, .objects = 1'000'000});
  SizeLimit(const SizeLimit&) = delete;
  SizeLimit& operator=(const SizeLimit&) = delete;

 private:
  void Note(const event::ObjectChanged& change);
  void Refuse(const std::string& excess, std::int64_t limit, std::string_view unit);

  Clock& clock_;
  Limits limits_;
  std::int64_t pods_ = 0;
  std::int64_t objects_ = 0;
  std::optional<Timer> refusal_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
