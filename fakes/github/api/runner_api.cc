#include <algorithm>

#include <fmt/format.h>

#include "fakes/github/api/handlers.h"

// The service's side of runner_protocol.h.
namespace arcsim::github {
namespace {

Response RegistrationNotFound() { return RestError(404, "Registration was not found."); }

bool IsDeprecated(const Call& call, const Registration& runner) {
  // Only a scale set's runners have their updates turned off.
  const auto version = ParseRunnerVersion(Text(*call.body, "version"));
  return runner.pool->scale_set && version &&
         version < ParseRunnerVersion(call.parameters().minimum_runner_version);
}

}  // namespace

Response RegisterRunner(Call& call) {
  const Json& body = *call.body;
  const Grant* grant = call.state.tokens.Find(Text(body, "token"), TokenKind::kRegistration);
  if (grant == nullptr) return RestError(404, "Not Found");
  if (Text(body, "name").empty()) return RestError(422, "The runner has no name.");
  const Status allowed =
      call.state.runners.CheckLimits(grant->scope, kDefaultGroupId, Text(body, "name"));
  if (!allowed.ok()) return RestError(allowed.code(), allowed.message());
  const auto lifetime = static_cast<Lifetime>(
      std::clamp(Int(body, "lifetime"), std::int64_t{0}, std::int64_t(Lifetime::kPersistent)));
  const Registration& runner = call.state.runners.RegisterLegacy(
      grant->scope, Text(body, "name"), ToStrings(At(body, "labels")), lifetime);
  return JsonReply({{"key", runner.key}});
}

Response ConnectRunner(Call& call) {
  Runners& runners = call.state.runners;
  Registration* runner = runners.FindByKey(Text(*call.body, "key"));
  if (runner == nullptr || runner->awaiting_removal) return RegistrationNotFound();
  if (!runners.CanConnect(*runner)) {
    return JsonReply({{"message", "Error: Conflict"},
                      {"patienceSeconds", call.parameters().runner_conflict_timeout / 1s}},
                     409);
  }
  if (IsDeprecated(call, *runner)) {
    return RestError(403,
                     fmt::format("Runner version v{} is deprecated and cannot receive messages.",
                                 Text(*call.body, "version")));
  }
  return {.stream = runners.Connect(*runner)};
}

Response TakeRunnerReport(Call& call) {
  Registration* runner = call.state.runners.FindByKey(Text(*call.body, "key"));
  if (runner == nullptr) return RegistrationNotFound();
  std::string cause(Flag(*call.body, "stopped") ? kCauseRunnerStopped : "");
  if (Has(*call.body, "error")) cause = std::string(kCauseRunnerError) + Text(*call.body, "error");
  call.state.runners.Release(*runner, cause);
  return EmptyReply();
}

}  // namespace arcsim::github
