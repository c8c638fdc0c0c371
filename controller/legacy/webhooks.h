#pragma once

#include "controller/legacy/traits.h"
#include "core/net/http.h"

namespace arcsim::legacy {

// Answers AdmissionReviews for the three kinds. The mutating webhooks set no defaults, but still
// change an object, because they decode it into its Go type and encode it again.
class Webhooks : public Transport {
 public:
  explicit Webhooks(const Traits& traits) : traits_(traits) {}

  Task<Result<Response>> Send(Request request) override;

 private:
  const Traits& traits_;
};

}  // namespace arcsim::legacy
