#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "controller/github/credentials.h"
#include "controller/github/errors.h"
#include "core/net/process.h"

namespace arcsim::actions {

// Where a legacy runner registers: one of the three is set. A repository is "OWNER/NAME".
struct RunnerScope {
  std::string enterprise;
  std::string organization;
  std::string repository;
};

struct RegistrationToken {
  std::string token;
  Time expires;
};

struct ListedRunner {
  std::int64_t id = 0;
  std::string name;
  bool online = false;
  bool busy = false;
  Strings labels;
};

// The legacy mode's client of GitHub's REST API. It does not retry, and words failures as go-github
// does. A failure with a reply has its code, such as 422 for removing a busy runner, and may have
// the reason kRateLimited. It must outlive its calls.
class RestClient {
 public:
  // `enterprise_url` is GITHUB_ENTERPRISE_URL, or empty for github.com.
  RestClient(Process& process, Credentials credentials, const std::string& enterprise_url);

  // What a runner's GITHUB_URL should be. It ends in a slash.
  const std::string& web_url() const { return web_url_; }

  // A scope's token is reused until 3 minutes before it expires.
  Task<Result<RegistrationToken>> GetRegistrationToken(RunnerScope scope);
  // Reads every page.
  Task<Result<std::vector<ListedRunner>>> ListRunners(RunnerScope scope);
  Task<Status> RemoveRunner(RunnerScope scope, std::int64_t id);

 private:
  Task<Result<Response>> Call(std::string method, std::string path, Params query = {});
  Task<Result<Response>> Send(Request request, std::string bearer);
  Task<Result<std::string>> Bearer();

  Process& process_;
  Credentials credentials_;
  std::string web_url_;
  std::string api_origin_;
  std::string api_prefix_;
  RegistrationToken installation_token_;
  std::map<std::string, RegistrationToken> registration_tokens_;
};

}  // namespace arcsim::actions
