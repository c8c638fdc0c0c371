#pragma once

#include <string>

#include "core/net/http.h"
#include "sim/commands/serve/jobs_api.h"

namespace arcsim::serve {

// What answers on the API server's port: arcsim's own routes below /arcsim, which take only
// `token`, and the API server for everything else.
class FrontDoor final : public Transport {
 public:
  FrontDoor(Transport& api_server, JobsApi& jobs, std::string token, std::string github_origin);

  Task<Result<Response>> Send(Request request) override;

 private:
  Result<Response> AnswerOwnRoute(const Request& request);

  Transport& api_server_;
  JobsApi& jobs_;
  std::string token_;
  std::string github_origin_;
};

}  // namespace arcsim::serve
