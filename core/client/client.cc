#include "core/client/client.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::kube {
namespace {

constexpr int kMostRetries = 10;

const Params& PatchHeaders(PatchType type) {
  static const Params json = {{"content-type", "application/json-patch+json"}};
  static const Params strategic = {{"content-type", "application/strategic-merge-patch+json"}};
  static const Params merge = {{"content-type", "application/merge-patch+json"}};
  if (type == PatchType::kJson) return json;
  return type == PatchType::kStrategic ? strategic : merge;
}

Request ListRequest(const Resource& resource, const Selection& selection, Params query) {
  if (!selection.labels.empty()) query.Add("labelSelector", selection.labels);
  if (!selection.fields.empty()) query.Add("fieldSelector", selection.fields);
  return {.method = "GET", .path = PathOf(resource, {selection.ns, ""}), .query = std::move(query)};
}

Request PatchRequest(std::string path, Json patch, PatchType type) {
  return {.method = "PATCH",
          .path = std::move(path),
          .headers = PatchHeaders(type),
          .body = Share(std::move(patch))};
}

std::optional<Duration> RetryAfter(const Response& response) {
  if (response.code != 429 && response.code < 500) return std::nullopt;
  const auto seconds = ParseInt(response.headers.Get("retry-after"));
  return seconds ? std::optional(FromSeconds(static_cast<double>(*seconds))) : std::nullopt;
}

Task<Result<Object>> ObjectFrom(Task<Result<Response>> exchange) {
  ARCSIM_CO_ASSIGN(Response response, co_await exchange);
  if (response.body == nullptr) co_return Status::Error("the server's reply is not JSON");
  co_return Object(std::move(response.body));
}

Task<Result<ObjectList>> ListFrom(Resource resource, Task<Result<Response>> exchange) {
  ARCSIM_CO_ASSIGN(const Response response, co_await exchange);
  ObjectList list{.resource_version = Text(response.json(), "metadata", "resourceVersion")};
  for (const Json& item : Items(response.json(), "items")) {
    if (!item.is_object()) co_return Status::Error("the server's list holds a non-object");
    // The items of a built-in kind's list come without their type.
    Json typed = item;
    typed["apiVersion"] = resource.api_version();
    typed["kind"] = resource.kind;
    list.items.emplace_back(Share(std::move(typed)));
  }
  co_return list;
}

Task<Result<std::shared_ptr<Stream>>> StreamFrom(Task<Result<Response>> exchange) {
  ARCSIM_CO_ASSIGN(Response response, co_await exchange);
  if (response.stream == nullptr) co_return Status::Error("the server's reply is not a stream");
  co_return std::move(response.stream);
}

Task<Status> StatusFrom(Task<Result<Response>> exchange) { co_return (co_await exchange).status(); }

}  // namespace

Result<ClientConfig> InClusterConfig(const Process& process) {
  const std::string& host = Lookup(process.env, "KUBERNETES_SERVICE_HOST");
  const std::string& port = Lookup(process.env, "KUBERNETES_SERVICE_PORT");
  if (host.empty() || port.empty()) {
    return Status::Error(
        "unable to load in-cluster configuration, KUBERNETES_SERVICE_HOST and "
        "KUBERNETES_SERVICE_PORT must be defined");
  }
  const std::string token_path = fmt::format("{}/token", kServiceAccountFolder);
  if (!process.files.contains(token_path)) {
    return Status::Error(fmt::format("open {}: no such file or directory", token_path));
  }
  const std::string& ca = Lookup(process.files, fmt::format("{}/ca.crt", kServiceAccountFolder));
  const std::string bracketed = Contains(host, ":") ? "[" + host + "]" : host;
  return ClientConfig{.origin = fmt::format("https://{}:{}", bracketed, port),
                      .token = std::string(Trim(Lookup(process.files, token_path))),
                      .dialing = std::make_shared<Dialing>(Dialing{.root_cas = ca})};
}

std::string PathOf(const Resource& resource, const Key& key) {
  const bool in_namespace = resource.namespaced && !key.ns.empty();
  const bool in_group = !resource.group.empty();
  return Concatenate({in_group ? "/apis/" : "/api", resource.group, "/", resource.version,
                      in_namespace ? "/namespaces/" : "",
                      in_namespace ? key.ns : std::string_view(), "/", resource.plural,
                      key.name.empty() ? "" : "/", key.name});
}

Client::Client(Clock& clock, Transport& transport, ClientConfig config)
    : clock_(clock), transport_(transport), config_(std::move(config)) {}

Task<Result<Object>> Client::Get(const Resource& resource, const Key& key) {
  return ObjectFrom(SendForObject(resource, key, {.method = "GET", .path = PathOf(resource, key)}));
}

Task<Result<ObjectList>> Client::List(const Resource& resource, const Selection& selection,
                                      Params query) {
  return ListFrom(resource,
                  SendRateLimited(resource, ListRequest(resource, selection, std::move(query))));
}

Task<Result<std::shared_ptr<Stream>>> Client::Watch(const Resource& resource,
                                                    const Selection& selection, Params query) {
  query.Set("watch", "true");
  return StreamFrom(Send(ListRequest(resource, selection, std::move(query))));
}

Task<Result<Object>> Client::Create(const Resource& resource, Json object) {
  return Write("POST", resource, std::move(object), "");
}

Task<Result<Object>> Client::Update(const Resource& resource, Json object) {
  return Write("PUT", resource, std::move(object), "");
}

Task<Result<Object>> Client::UpdateStatus(const Resource& resource, Json object) {
  return Write("PUT", resource, std::move(object), "/status");
}

Task<Result<Object>> Client::Patch(const Resource& resource, const Key& key, Json patch,
                                   PatchType type) {
  return ObjectFrom(
      SendForObject(resource, key, PatchRequest(PathOf(resource, key), std::move(patch), type)));
}

Task<Result<Object>> Client::PatchStatus(const Resource& resource, const Key& key, Json patch,
                                         PatchType type) {
  return ObjectFrom(SendForObject(
      resource, key, PatchRequest(PathOf(resource, key) + "/status", std::move(patch), type)));
}

Task<Status> Client::Delete(const Resource& resource, const Key& key, Json options) {
  Request request{.method = "DELETE", .path = PathOf(resource, key)};
  if (options.is_object()) {
    options["apiVersion"] = "v1";
    options["kind"] = "DeleteOptions";
    request.body = Share(std::move(options));
  }
  return StatusFrom(SendForObject(resource, key, std::move(request)));
}

Task<Result<Response>> Client::Send(Request request) {
  return SendWithRetries(nullptr, std::move(request));
}

Task<Result<Object>> Client::Write(std::string method, const Resource& resource, Json object,
                                   std::string_view suffix) {
  SetUnlessSame(object, "kind", resource.kind);
  SetUnlessSame(object, "apiVersion", resource.api_version());
  const Key key{Text(object, "metadata", "namespace"),
                method == "POST" ? "" : Text(object, "metadata", "name")};
  return ObjectFrom(SendRateLimited(resource, {.method = std::move(method),
                                               .path = PathOf(resource, key).append(suffix),
                                               .body = Share(std::move(object))}));
}

Task<Result<Response>> Client::SendForObject(const Resource& resource, const Key& key,
                                             Request&& request) {
  // Without a name, the path would be that of the whole collection.
  if (!key.name.empty()) return SendRateLimited(resource, std::move(request));
  return []() -> Task<Result<Response>> {
    co_return Status::Error("resource name may not be empty");
  }();
}

Task<Result<Response>> Client::SendRateLimited(const Resource& resource, Request&& request) {
  TokenBucket* bucket = nullptr;
  if (config_.rate_limit) {
    auto found = std::ranges::find_if(
        buckets_, [&](const auto& entry) { return entry.first == resource.kind; });
    if (found == buckets_.end())
      found = buckets_.emplace(found, resource.kind, *config_.rate_limit);
    bucket = &found->second;
  }
  return SendWithRetries(bucket, std::move(request));
}

Params Client::HeadersFor(const Request& request) {
  const std::string_view own_type = request.headers.Get("content-type");
  const bool lacks_type = request.body != nullptr && !request.headers.Has("content-type");
  const std::string_view type = lacks_type ? "application/json" : own_type;
  const bool is_usual = std::ranges::size(request.headers) == (own_type.empty() ? 0 : 1);
  for (const auto& [known_type, headers] : usual_headers_) {
    if (is_usual && known_type == type) return headers;
  }

  Params headers = request.headers;
  if (lacks_type) headers.Add("content-type", std::string(type));
  if (!config_.token.empty()) headers.Add("authorization", "Bearer " + config_.token);
  if (!config_.user_agent.empty()) headers.Add("user-agent", config_.user_agent);
  for (const auto& [name, value] : config_.headers) headers.Add(name, value);
  if (is_usual) usual_headers_.emplace_back(type, headers);
  return headers;
}

Task<Result<Response>> Client::SendWithRetries(TokenBucket* bucket, Request request) {
  request.origin = config_.origin;
  request.dialing = config_.dialing;
  request.headers = HeadersFor(request);

  for (int retries = 0;; ++retries) {
    const Duration throttle = bucket != nullptr ? bucket->Reserve(clock_.Now()) : Duration{};
    if (throttle > Duration{}) co_await clock_.Sleep(throttle);
    Result<Response> response = co_await transport_.Send(request);
    if (response.ok() && response->succeeded()) co_return response;

    // client-go also repeats a read whose connection broke.
    const bool broken_read = request.method == "GET" && !response.ok() &&
                             Contains(response.status().message(), "connection reset");
    std::optional<Duration> wait = response.ok() ? RetryAfter(*response) : std::nullopt;
    if (broken_read) wait = 1s;
    if (!wait || retries == kMostRetries) {
      co_return response.ok() ? FromResponse(*response) : response.status();
    }
    co_await clock_.Sleep(*wait);
  }
}

}  // namespace arcsim::kube
