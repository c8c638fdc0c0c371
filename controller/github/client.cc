#include "controller/github/client.h"

#include <fmt/format.h>

#include "controller/github/connection.h"
#include "core/base/text.h"

namespace arcsim::actions {
namespace {

constexpr std::string_view kRunnersPath = "/_apis/distributedtask/pools/0/agents";

// ARC puts names into a query without escaping them, and then parses it. This returns the name as
// the server then sees it.
std::string AsMangledByQuery(std::string_view name) {
  const std::string_view kept = name.substr(0, name.find_first_of("&#"));
  const std::optional<Url> url = ParseUrl("/?name=" + ReplaceAll(kept, " ", "+"));
  return url && !Contains(kept, ";") ? url->query.Get("name") : "";
}

ScaleSet ReadScaleSet(const Json& json) {
  ScaleSet scale_set{Int(json, "id"), Text(json, "name"), Int(json, "runnerGroupId"),
                     Text(json, "runnerGroupName")};
  for (const Json& label : Items(json, "labels")) scale_set.labels.push_back(Text(label, "name"));
  return scale_set;
}

Json WriteScaleSet(const ScaleSet& scale_set, Json runner_setting) {
  Json json = {{"RunnerSetting", std::move(runner_setting)}, {"createdOn", "0001-01-01T00:00:00Z"}};
  if (!scale_set.name.empty()) json["name"] = scale_set.name;
  if (scale_set.group_id != 0) json["runnerGroupId"] = scale_set.group_id;
  for (const std::string& label : scale_set.labels) {
    json["labels"].push_back({{"type", "System"}, {"name", label}});
  }
  return json;
}

RunnerReference ReadRunner(const Json& json) {
  return {Int(json, "id"), Text(json, "name"), Int(json, "runnerScaleSetId")};
}

// The one item of a list reply, or null if it has none.
Result<const Json*> OnlyItem(const ClientWording& wording, const Exchange& exchange,
                             std::string_view plural, const std::string& name) {
  const Json::array_t& items = Items(exchange.response.json(), "value");
  if (items.size() <= 1) return items.empty() ? nullptr : items.data();
  return wording.InvalidBody(exchange,
                             fmt::format("multiple {} found with name {}", plural, Quote(name)));
}

}  // namespace

Result<std::shared_ptr<Client>> Client::Create(Process& process, const releases::Release& release,
                                               ClientOptions options) {
  const bool force_server = process.env.contains("GITHUB_ACTIONS_FORCE_GHES");
  ARCSIM_ASSIGN(ConfigUrl url, ParseConfigUrl(options.config_url, force_server)
                                   .WithContext("failed to parse githubConfigURL"));
  return std::make_shared<Client>(
      std::make_unique<Connection>(process, release, std::move(url), std::move(options)));
}

Client::Client(std::unique_ptr<Connection> connection) : connection_(std::move(connection)) {}

Client::~Client() = default;

void Client::SetScaleSetId(std::int64_t id) { connection_->SetScaleSetId(id); }

Task<Result<Exchange>> Client::Call(ServiceCall call) {
  return connection_->bounded() ? CallOnIdleConnection(std::move(call))
                                : connection_->Call(std::move(call));
}

// So that calls never wait for each other, one that finds no idle connection makes another, which
// has to sign in.
Task<Result<Exchange>> Client::CallOnIdleConnection(ServiceCall call) {
  if (idle_.empty()) idle_.push_back(connection_->Clone());
  std::unique_ptr<Connection> leased = std::move(idle_.back());
  idle_.pop_back();
  leased->SetScaleSetId(connection_->scale_set_id());
  Result<Exchange> outcome = co_await leased->Call(std::move(call));
  idle_.push_back(std::move(leased));
  co_return outcome;
}

Task<Result<ScaleSet>> Client::CallForScaleSet(ServiceCall call) {
  ARCSIM_CO_ASSIGN(const Exchange exchange, co_await Call(std::move(call)));
  co_return ReadScaleSet(exchange.response.json());
}

Task<Status> Client::CallDelete(std::string_view collection, std::int64_t id) {
  co_return (co_await Call({.method = "DELETE", .path = fmt::format("{}/{}", collection, id)}))
      .status();
}

Task<Result<RunnerGroup>> Client::FindGroup(std::string name) {
  ARCSIM_CO_ASSIGN(const Exchange exchange,
                   co_await Call({.method = "GET",
                                  .path = "/_apis/runtime/runnergroups/",
                                  .query = {{"groupName", AsMangledByQuery(name)}},
                                  .reply = "runner group list",
                                  .kind = CallKind::kGroup}));
  const ClientWording& wording = connection_->wording();
  ARCSIM_CO_ASSIGN(const Json* group, OnlyItem(wording, exchange, "runner group", name));
  if (group == nullptr) {
    co_return wording.InvalidBody(exchange, "no runner group found with name " + Quote(name));
  }
  co_return RunnerGroup{Int(*group, "id"), Text(*group, "name")};
}

Task<Result<std::optional<ScaleSet>>> Client::FindScaleSet(std::int64_t group_id,
                                                           std::string name) {
  ARCSIM_CO_ASSIGN(const Exchange exchange,
                   co_await Call({.method = "GET",
                                  .path = std::string(kScaleSetsPath),
                                  .query = {{"name", AsMangledByQuery(name)},
                                            {"runnerGroupId", std::to_string(group_id)}},
                                  .reply = "runner scale set list"}));
  ARCSIM_CO_ASSIGN(const Json* found,
                   OnlyItem(connection_->wording(), exchange, "runner scale sets", name));
  if (found == nullptr) co_return std::nullopt;
  co_return ReadScaleSet(*found);
}

Task<Result<ScaleSet>> Client::GetScaleSet(std::int64_t id) {
  return CallForScaleSet({.method = "GET",
                          .path = fmt::format("{}/{}", kScaleSetsPath, id),
                          .reply = "runner scale set"});
}

Task<Result<ScaleSet>> Client::CreateScaleSet(ScaleSet wanted) {
  if (wanted.labels.empty()) wanted.labels = {wanted.name};
  Json setting = {{"disableUpdate", true}};
  if (!connection_->traits().scaleset_client) setting["ephemeral"] = true;
  return CallForScaleSet({.method = "POST",
                          .path = std::string(kScaleSetsPath),
                          .body = WriteScaleSet(wanted, std::move(setting)),
                          .reply = "created runner scale set"});
}

Task<Result<ScaleSet>> Client::UpdateScaleSet(std::int64_t id, ScaleSet change) {
  change.labels.clear();
  return CallForScaleSet({.method = "PATCH",
                          .path = fmt::format("{}/{}", kScaleSetsPath, id),
                          .body = WriteScaleSet(change, Json::object()),
                          .reply = "updated runner scale set"});
}

Task<Status> Client::DeleteScaleSet(std::int64_t id) { return CallDelete(kScaleSetsPath, id); }

Task<Result<JitConfig>> Client::GenerateJitConfig(std::int64_t scale_set_id,
                                                  std::string runner_name,
                                                  std::string work_folder) {
  Json settings = {{"name", std::move(runner_name)}, {"workFolder", std::move(work_folder)}};
  ARCSIM_CO_ASSIGN(
      const Exchange exchange,
      co_await Call({.method = "POST",
                     .path = fmt::format("{}/{}/generatejitconfig", kScaleSetsPath, scale_set_id),
                     .body = std::move(settings),
                     .reply = "runner JIT config"}));
  const Json& reply = exchange.response.json();
  if (!Has(reply, "runner")) {
    co_return connection_->wording().InvalidBody(exchange, "the JIT config names no runner");
  }
  co_return JitConfig{ReadRunner(At(reply, "runner")), Text(reply, "encodedJITConfig")};
}

Task<Result<RunnerReference>> Client::GetRunner(std::int64_t id) {
  ARCSIM_CO_ASSIGN(const Exchange exchange,
                   co_await Call({.method = "GET",
                                  .path = fmt::format("{}/{}", kRunnersPath, id),
                                  .reply = "runner reference"}));
  co_return ReadRunner(exchange.response.json());
}

Task<Result<std::optional<RunnerReference>>> Client::FindRunner(std::string name) {
  ARCSIM_CO_ASSIGN(const Exchange exchange,
                   co_await Call({.method = "GET",
                                  .path = std::string(kRunnersPath),
                                  .query = {{"agentName", AsMangledByQuery(name)}},
                                  .reply = "runner reference list"}));
  ARCSIM_CO_ASSIGN(const Json* found, OnlyItem(connection_->wording(), exchange, "runners", name));
  if (found == nullptr) co_return std::nullopt;
  co_return ReadRunner(*found);
}

Task<Status> Client::RemoveRunner(std::int64_t id) { return CallDelete(kRunnersPath, id); }

}  // namespace arcsim::actions
