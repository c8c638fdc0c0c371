#pragma once

#include "controller/legacy/behaviour.h"
#include "core/net/http.h"

namespace arcsim::legacy {

// Answers AdmissionReviews for the three kinds. The mutating hooks set no defaults, yet they patch:
// an object comes back as its Go type writes it.
class Webhooks : public Transport {
 public:
  explicit Webhooks(const Behaviour& behaviour) : behaviour_(behaviour) {}

  Task<Result<Response>> Send(Request request) override;

 private:
  const Behaviour& behaviour_;
};

}  // namespace arcsim::legacy
