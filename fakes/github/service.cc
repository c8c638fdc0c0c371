#include "fakes/github/service.h"

#include "core/base/text.h"
#include "fakes/github/api/gate.h"

namespace arcsim::github {
namespace {

// A listener's User-Agent names its scale set, in either client's form.
std::int64_t ScaleSetOfListener(std::string_view user_agent) {
  if (!Contains(user_agent, "ghalistener")) return 0;
  for (const std::string_view marker : {R"("scale_set_id":)", "ScaleSetID/"}) {
    if (const std::size_t at = user_agent.find(marker); at != std::string_view::npos) {
      const std::string_view rest = user_agent.substr(at + marker.size());
      return ParseInt(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0);
    }
  }
  return 0;
}

std::string ScaleSetConcerned(const State& state, const Request& request, const Routed& routed) {
  const ScaleSets& scale_sets = state.scale_sets;
  const std::string_view operation = routed.route->operation;
  if (routed.values.scale_set_id) return scale_sets.NameOf(*routed.values.scale_set_id);
  if (operation == "getRunner" || operation == "removeRunner") {
    return scale_sets.NameOf(state.runners.ScaleSetOf(routed.values.id));
  }
  if (operation == "findScaleSet") return request.query.Get("name");
  if (operation == "createScaleSet") {
    const Result<SharedJson> body = JsonBody(request);
    return body.ok() ? Text(**body, "name") : "";
  }
  if (operation == "findRunner") {
    const Grant* grant = state.tokens.Find(BearerToken(request), TokenKind::kAdmin);
    if (grant == nullptr) return "";
    const Runners::ByName& names = state.runners.In(grant->scope);
    const auto runner = names.find(request.query.Get("agentName"));
    return runner == names.end() ? "" : scale_sets.NameOf(state.runners.ScaleSetOf(runner->second));
  }
  return scale_sets.NameOf(ScaleSetOfListener(request.headers.Get("user-agent")));
}

}  // namespace

struct Service::Parts : State {
  using State::State;
};

Service::Service(Clock& clock, Random random, Trace& trace, const Timings& timings,
                 Parameters parameters)
    : parts_(
          std::make_unique<Parts>(Context{clock, random, trace, timings, std::move(parameters)})) {}

Service::~Service() = default;

Task<Result<Response>> Service::Send(Request request) {
  std::optional<Routed> routed = FindRoute(request);
  if (!routed) co_return RestError(404, "Not Found");
  const Route& route = *routed->route;
  Call call{*parts_, request, std::move(routed->values)};
  if (std::optional<Response> refusal = Admit(route.access, call)) co_return *std::move(refusal);
  if (const auto* immediate = std::get_if<0>(&route.handler)) co_return (*immediate)(call);
  co_return co_await std::get<1>(route.handler)(call);
}

event::GitHubCall Service::Describe(const Request& request) const {
  const std::optional<Routed> routed = FindRoute(request);
  if (!routed || routed->route->operation.empty()) return {.pod = request.pod};
  return {.pod = request.pod,
          .scale_set = ScaleSetConcerned(*parts_, request, *routed),
          .operation = std::string(routed->route->operation)};
}

std::int64_t Service::Queue(JobSpec job) { return parts_->jobs.Queue(std::move(job)); }

bool Service::Cancel(std::int64_t job) { return parts_->jobs.Cancel(job); }

void Service::Forget(Memory memory) {
  switch (memory) {
    case Memory::kScaleSets:
      return parts_->scale_sets.ForgetAll();
    case Memory::kRunners:
      return parts_->runners.RemoveAllSilently();
    case Memory::kSessions:
      return parts_->scale_sets.ForgetSessions();
  }
}

void Service::SetRevoked(const std::string& credential, bool revoked) {
  parts_->tokens.SetRevoked(credential, revoked);
}

void Service::SetDeregistrationLag(Duration lag) { parts_->runners.set_deregistration_lag(lag); }

void Service::SetAssignedJobsSkew(int skew) { parts_->scale_sets.SetAssignedJobsSkew(skew); }

}  // namespace arcsim::github
