#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/kube/object.h"
#include "core/kube/resource.h"
#include "core/net/http.h"
#include "core/runtime/random.h"
#include "core/runtime/trace.h"

namespace arcsim::apiserver {

struct Backend;

// How much the server does for the sake of clients that look closely, such as kubectl and Helm.
enum class Bookkeeping {
  // An object gets managedFields from its first server-side apply on, and a CRD is already
  // established when it is first stored. Each saves copies of whole objects.
  kLean,
  kFull,
};

struct Options {
  // Admission plug-ins beyond the default ones, from OptionalAdmissionPlugins().
  Strings admission;
  Bookkeeping bookkeeping = Bookkeeping::kLean;
  // Those of DefaultAdmissionPlugins() that are turned off.
  Strings disabled_admission;
};

const Strings& DefaultAdmissionPlugins();
const Strings& OptionalAdmissionPlugins();

// Answers a request for the log subresource of a pod that exists.
using LogSource = std::function<Response(const kube::Object& pod, const Params& query)>;

// A Kubernetes API server, which knows nothing of ARC. Every request needs a bearer token. It tells
// the trace of ObjectChanged and FieldPruned, from the objects that it starts with onwards.
class ApiServer final : public Transport {
 public:
  ApiServer(Clock& clock, Random random, Trace& trace, Options options = {});
  ~ApiServer() override;

  Task<Result<Response>> Send(Request request) override;

  // Who asks for what, without acting on it. The code and message are left empty.
  event::ApiRequest Describe(const Request& request) const;

  // A token that stands for this user. Members of "system:masters" may do anything.
  std::string IssueToken(std::string user, Strings groups);

  // The kinds that can be listed now, each at every served version, the preferred one first.
  std::vector<kube::Resource> Resources() const;

  // How to reach admission webhooks: a Service is called at https://NAME.NAMESPACE.svc:PORT.
  void SetWebhookTransport(Transport& transport);
  void SetLogSource(LogSource source);

 private:
  std::unique_ptr<Backend> backend_;
};

}  // namespace arcsim::apiserver
