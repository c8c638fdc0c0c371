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

// A client reports an unexpected status differently for each of these kinds of call.
enum class CallKind {
  kAppToken,
  kRegistrationToken,
  kAdminToken,
  kService,
  kGroup,
  kSession,
  kQueue
};

// The User-Agent and the error texts of a GitHub client. ARC has had two clients: one in its own
// repository up to 0.13.1, and then actions/scaleset.
class ClientWording {
 public:
  static std::unique_ptr<const ClientWording> Of(const releases::ClientTraits& traits);

  explicit ClientWording(bool wraps) : wraps_(wraps) {}
  virtual ~ClientWording() = default;

  // Puts `step` before the failure's message, in releases that wrap their errors.
  Status WrapError(std::string_view step, const Status& failure) const {
    return wraps_ ? failure.WithContext(step) : failure;
  }

  virtual std::string UserAgent(const Identity& identity) const = 0;
  virtual Status NoResponse(const Request& request, const Status& cause) const = 0;
  // The reply's status was not the one wanted. The reason is one of errors.h, if any fits.
  virtual Status UnexpectedStatus(CallKind kind, const Exchange& exchange) const = 0;
  // The status was right, but not the body.
  virtual Status InvalidBody(const Exchange& exchange, std::string_view problem) const = 0;
  virtual Status UndecodableBody(const Exchange& exchange, std::string_view what,
                                 const Status& cause) const = 0;

 private:
  bool wraps_;
};

}  // namespace arcsim::actions
