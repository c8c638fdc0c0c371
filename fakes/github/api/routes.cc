#include "fakes/github/api/routes.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/github/api/handlers.h"

namespace arcsim::github {
namespace {

// Patterns leave out these two.
constexpr std::string_view kRuntimePrefix = "/_apis/runtime";
constexpr std::string_view kPoolPrefix = "/_apis/distributedtask/pools/0";

// Routes are tried in order, so the most frequent come first.
constexpr Route kRoutes[] = {
    {"POST", kConnectPath, "", Access::kAnyone, ConnectRunner},
    {"POST", kReportPath, "", Access::kAnyone, TakeRunnerReport},
    {"GET", "/runnerscalesets/{set}/messages", "poll", Access::kQueue, Poll},
    {"DELETE", "/runnerscalesets/{set}/messages/{id}", "acknowledge", Access::kQueue, Acknowledge},
    {"POST", "/runnerscalesets/{set}/acquirejobs", "acquireJobs", Access::kQueue, AcquireJobs},
    {"POST", "/runnerscalesets/{set}/generatejitconfig", "jitConfig", Access::kAdmin,
     GenerateJitConfig},
    {"DELETE", "/agents/{id}", "removeRunner", Access::kAdmin, RemoveAgent},
    {"GET", "/agents/{id}", "getRunner", Access::kAdmin, GetAgent},
    {"GET", "/agents", "findRunner", Access::kAdmin, FindAgent},

    {"GET", "/runnergroups", "findGroup", Access::kAdmin, FindGroup},
    {"GET", "/runnerscalesets", "findScaleSet", Access::kAdmin, FindScaleSet},
    {"POST", "/runnerscalesets", "createScaleSet", Access::kAdmin, CreateScaleSet},
    {"GET", "/runnerscalesets/{set}", "getScaleSet", Access::kAdmin, GetScaleSet},
    {"PATCH", "/runnerscalesets/{set}", "updateScaleSet", Access::kAdmin, UpdateScaleSet},
    {"DELETE", "/runnerscalesets/{set}", "deleteScaleSet", Access::kAdmin, DeleteScaleSet},
    {"POST", "/runnerscalesets/{set}/sessions", "openSession", Access::kAdmin, OpenSession},
    {"PATCH", "/runnerscalesets/{set}/sessions/{name}", "refreshSession", Access::kAdmin,
     RefreshSession},
    {"DELETE", "/runnerscalesets/{set}/sessions/{name}", "closeSession", Access::kAdmin,
     CloseSession},
    {"GET", "/runnerscalesets/{set}/acquirablejobs", "", Access::kAdmin, ListAcquirableJobs},

    {"POST", "/app/installations/{id}/access_tokens", "appToken", Access::kApp, CreateAppToken},
    {"POST", "/{scope}/actions/runners/registration-token", "registrationToken", Access::kUser,
     CreateRegistrationToken},
    {"POST", "/actions/runner-registration", "adminToken", Access::kRegistration, CreateAdminToken},

    {"GET", "/{scope}/actions/runners", "listRunners", Access::kUser, ListRunners},
    {"DELETE", "/{scope}/actions/runners/{id}", "removeRunner", Access::kUser, RemoveRunner},
    {"GET", "/{scope}/actions/runs", "", Access::kUser, ListRuns},
    {"GET", "/{scope}/actions/runs/{id}/jobs", "", Access::kUser, ListRunJobs},
    {"GET", "/{scope}/actions/runner-groups", "", Access::kUser, ListGroups},
    {"GET", "/{scope}/actions/runner-groups/{id}/repositories", "", Access::kUser,
     ListGroupRepositories},
    {"POST", kRegisterPath, "", Access::kAnyone, RegisterRunner},

    {"GET", "/secrets/{name}", "", Access::kAnyone, GetVaultSecret},
};

// Takes the next segment off a path. It is empty only at the end.
std::string_view TakeSegment(std::string_view& path) {
  while (path.starts_with('/')) path.remove_prefix(1);
  const std::string_view segment = path.substr(0, path.find('/'));
  path.remove_prefix(segment.size());
  return segment;
}

// api.github.com serves github.com.
std::string_view SiteOf(std::string_view origin) {
  origin.remove_prefix(origin.rfind('/') + 1);
  return origin.starts_with("api.") ? origin.substr(4) : origin;
}

std::optional<Scope> TakeScope(std::string_view kind, std::string_view& path,
                               std::string_view origin) {
  if (kind != "orgs" && kind != "repos" && kind != "enterprises") return std::nullopt;
  std::string name(TakeSegment(path));
  if (kind == "enterprises") name.insert(0, "enterprises/");
  if (kind == "repos") name += fmt::format("/{}", TakeSegment(path));
  return Scope::Of(SiteOf(origin), name);
}

std::optional<PathValues> MatchPattern(std::string_view pattern, std::string_view path,
                                       std::string_view origin) {
  PathValues values;
  while (true) {
    const std::string_view wanted = TakeSegment(pattern);
    const std::string_view segment = TakeSegment(path);
    if (wanted.empty() && segment.empty()) return values;
    if (wanted == "{scope}") {
      std::optional<Scope> scope = TakeScope(segment, path, origin);
      if (!scope) return std::nullopt;
      values.scope = *std::move(scope);
    } else if (wanted == "{set}" || wanted == "{id}") {
      const std::optional<std::int64_t> number = ParseInt(segment);
      if (!number) return std::nullopt;
      (wanted == "{id}" ? values.id : values.scale_set_id.emplace()) = *number;
    } else if (wanted == "{name}" && !segment.empty()) {
      values.name = segment;
    } else if (wanted != segment) {
      return std::nullopt;
    }
  }
}

// Returns whether the path had the prefix.
bool TakePrefix(std::string_view& path, std::string_view prefix) {
  while (path.starts_with("//")) path.remove_prefix(1);
  if (!path.starts_with(prefix) || !path.substr(prefix.size()).starts_with('/')) return false;
  path.remove_prefix(prefix.size());
  return true;
}

}  // namespace

std::optional<Routed> FindRoute(const Request& request) {
  std::string_view path = request.path;
  TakePrefix(path, "/api/v3");
  const bool to_service = TakePrefix(path, kRuntimePrefix) || TakePrefix(path, kPoolPrefix);
  for (const Route& route : kRoutes) {
    const bool of_service = route.access == Access::kAdmin || route.access == Access::kQueue;
    if (of_service != to_service || route.method != request.method) continue;
    if (auto values = MatchPattern(route.pattern, path, request.origin)) {
      return Routed{&route, *std::move(values)};
    }
  }
  return std::nullopt;
}

}  // namespace arcsim::github
