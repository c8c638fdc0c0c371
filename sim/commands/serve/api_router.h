#pragma once

#include <string>

#include "core/net/http.h"
#include "sim/commands/serve/jobs_api.h"

namespace arcsim::serve {

// Routes the requests on the API server's port. Those below /arcsim go to arcsim's own routes,
// which accept only `token`, and all others go to the API server.
class ApiRouter final : public Transport {
 public:
  ApiRouter(Transport& api_server, JobsApi& jobs, std::string token, std::string github_origin);

  Task<Result<Response>> Send(Request request) override;

 private:
  Result<Response> HandleArcsimRoute(const Request& request);

  Transport& api_server_;
  JobsApi& jobs_;
  std::string token_;
  std::string github_origin_;
};

}  // namespace arcsim::serve
