#include "sim/exec/lockstep/loopback_counters.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/time.h"

namespace arcsim::exec {
namespace {

// On the wall's clock. No packet takes this long to cross a loopback.
constexpr Duration kGivenUpAfter = 2s;

// The file begins with a line of IP counters' names and a line of their values.
std::int64_t UndeliveredPackets(std::string_view counters) {
  const std::size_t first_end = counters.find('\n');
  if (first_end == std::string_view::npos) return 0;
  const std::string_view rest = counters.substr(first_end + 1);
  const Strings names = Split(counters.substr(0, first_end), ' ');
  const Strings values = Split(rest.substr(0, rest.find('\n')), ' ');
  const auto counter = [&](std::string_view name) {
    return ParseInt(values.at(std::ranges::find(names, name) - names.begin())).value_or(0);
  };
  return counter("OutRequests") - counter("InDelivers");
}

}  // namespace

bool LoopbackCounters::HasNewPackets() {
  const std::string earlier = std::exchange(devices_last_read_, devices_.Read());
  return earlier != devices_last_read_;
}

bool LoopbackCounters::HasPacketInFlight() {
  const std::int64_t undelivered = UndeliveredPackets(counters_.Read());
  const auto now = std::chrono::steady_clock::now();
  if (undelivered > dropped_ && now - in_flight_since_.value_or(now) < kGivenUpAfter) {
    in_flight_since_ = in_flight_since_.value_or(now);
    return true;
  }
  dropped_ = undelivered;
  in_flight_since_.reset();
  return false;
}

}  // namespace arcsim::exec
