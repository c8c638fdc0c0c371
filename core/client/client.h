#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/kube/api_status.h"
#include "core/kube/object.h"
#include "core/kube/resource.h"
#include "core/net/process.h"
#include "core/runtime/token_bucket.h"

namespace arcsim::kube {

struct ClientConfig {
  std::string origin;
  std::string token;
  std::string user_agent;
  // Sent with every request, such as "impersonate-user".
  Params headers;
  std::shared_ptr<const Dialing> dialing;
  // Each kind gets a bucket of its own. Watches take no token.
  std::optional<RateLimit> rate_limit;
};

// What a pod's environment and mounted ServiceAccount say.
Result<ClientConfig> InClusterConfig(const Process& process);

enum class PatchType { kMerge, kJson, kStrategic };

// Which objects of a kind. No namespace means all.
struct Selection {
  std::string ns;
  std::string labels;
  std::string fields;
};

struct ObjectList {
  std::vector<Object> items;
  std::string resource_version;
};

// Speaks to the API server as client-go does: it waits for its rate limit, and repeats a 429 or 5xx
// only if the reply has Retry-After. A refusal comes back as its Status. Arguments are read before
// a call returns its Task, so they need not outlive it.
class Client {
 public:
  Client(Clock& clock, Transport& transport, ClientConfig config);

  Task<Result<Object>> Get(const Resource& resource, const Key& key);
  Task<Result<ObjectList>> List(const Resource& resource, const Selection& selection = {},
                                Params query = {});
  Task<Result<std::shared_ptr<Stream>>> Watch(const Resource& resource, const Selection& selection,
                                              Params query);
  // These three take the namespace and name from the object, and set its apiVersion and kind.
  Task<Result<Object>> Create(const Resource& resource, Json object);
  Task<Result<Object>> Update(const Resource& resource, Json object);
  Task<Result<Object>> UpdateStatus(const Resource& resource, Json object);
  Task<Result<Object>> Patch(const Resource& resource, const Key& key, Json patch,
                             PatchType type = PatchType::kMerge);
  Task<Result<Object>> PatchStatus(const Resource& resource, const Key& key, Json patch,
                                   PatchType type = PatchType::kMerge);
  // `options` holds fields of DeleteOptions.
  Task<Status> Delete(const Resource& resource, const Key& key, Json options = nullptr);

  // Any other request, with no rate limit. Only a 2xx comes back as a Response. A subresource is at
  // PathOf(resource, key) + "/" + its name.
  Task<Result<Response>> Send(Request request);

  Clock& clock() const { return clock_; }

 private:
  Task<Result<Object>> Write(std::string method, const Resource& resource, Json object,
                             std::string_view suffix);
  // The request's own headers, and those that go with every request.
  Params HeadersFor(const Request& request);
  Task<Result<Response>> SendWithRetries(TokenBucket* bucket, Request request);
  Task<Result<Response>> SendForObject(const Resource& resource, const Key& key, Request&& request);
  Task<Result<Response>> SendRateLimited(const Resource& resource, Request&& request);

  Clock& clock_;
  Transport& transport_;
  ClientConfig config_;
  // Both are short. The buckets are by kind, and the headers by their content type.
  std::list<std::pair<std::string, TokenBucket>> buckets_;
  std::vector<std::pair<std::string, Params>> usual_headers_;
};

// The path of an object or, with no name, of its collection.
std::string PathOf(const Resource& resource, const Key& key);

}  // namespace arcsim::kube
