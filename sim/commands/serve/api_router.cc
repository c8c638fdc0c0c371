#include "sim/commands/serve/api_router.h"

#include <fmt/format.h>

#include "core/kube/api_status.h"

namespace arcsim::serve {
namespace {

constexpr std::string_view kAboutPath = "/arcsim/v1";

bool IsAtOrBelow(std::string_view path, std::string_view root) {
  return path.starts_with(root) && (path.size() == root.size() || path[root.size()] == '/');
}

}  // namespace

ApiRouter::ApiRouter(Transport& api_server, JobsApi& jobs, std::string token,
                     std::string github_origin)
    : api_server_(api_server),
      jobs_(jobs),
      token_(std::move(token)),
      github_origin_(std::move(github_origin)) {}

Task<Result<Response>> ApiRouter::Send(Request request) {
  if (!IsAtOrBelow(request.path, "/arcsim"))
    co_return co_await api_server_.Send(std::move(request));
  Result<Response> answer = HandleArcsimRoute(request);
  co_return answer.ok() ? *std::move(answer) : kube::ToResponse(answer.status());
}

Result<Response> ApiRouter::HandleArcsimRoute(const Request& request) {
  if (BearerToken(request) != token_) return Status(401, "Unauthorized", "Unauthorized");
  if (IsAtOrBelow(request.path, kJobsPath)) return jobs_.Handle(request);
  if (request.path == kAboutPath && request.method == "GET") {
    return Response{.body = Share({{"github", github_origin_}})};
  }
  return Status(404, std::string(kube::kNotFound),
                fmt::format("arcsim serves GET {} and {}", kAboutPath, kJobsPath));
}

}  // namespace arcsim::serve
