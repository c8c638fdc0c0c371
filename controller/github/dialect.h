#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "controller/github/exchange.h"
#include "controller/releases/client_traits.h"

namespace arcsim::actions {

struct Identity {
  std::string version;
  std::string subsystem;
  std::int64_t scale_set_id = 0;
  bool proxied = false;
};

// The kinds of call whose refusals are worded differently.
enum class CallKind {
  kAppToken,
  kRegistrationToken,
  kAdminToken,
  kService,
  kGroup,
  kSession,
  kQueue
};

// How one of ARC's two GitHub clients names itself and words its failures.
class Dialect {
 public:
  static std::unique_ptr<const Dialect> Of(const releases::ClientTraits& traits);

  explicit Dialect(bool wraps) : wraps_(wraps) {}
  virtual ~Dialect() = default;

  // The failure with the step that it came from, in releases that say so.
  Status InStep(std::string_view step, const Status& failure) const {
    return wraps_ ? failure.WithContext(step) : failure;
  }

  virtual std::string UserAgent(const Identity& identity) const = 0;
  virtual Status Unanswered(const Request& request, const Status& cause) const = 0;
  // The reply's status was not the one wanted. The reason is one of errors.h, if any fits.
  virtual Status Refused(CallKind kind, const Exchange& exchange) const = 0;
  // The status was right, but not the body.
  virtual Status Unusable(const Exchange& exchange, std::string_view problem) const = 0;
  virtual Status Undecodable(const Exchange& exchange, std::string_view what,
                             const Status& cause) const = 0;

 private:
  bool wraps_;
};

}  // namespace arcsim::actions
