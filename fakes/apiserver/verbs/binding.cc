// pods/binding, by which the scheduler gives a pod its node.

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/apiserver/kinds/conditions.h"
#include "fakes/apiserver/verbs/commands.h"
#include "fakes/apiserver/verbs/verbs.h"
#include "fakes/apiserver/verbs/write.h"

namespace arcsim::apiserver {
namespace {

// Why a pod cannot be given a node, or "".
std::string WhyNotBindable(const kube::Object& pod) {
  if (pod.IsBeingDeleted()) {
    return fmt::format("pod {} is being deleted, cannot be assigned to a host", pod.name());
  }
  if (Has(pod.spec(), "nodeName")) {
    return fmt::format("pod {} is already assigned to node {}", pod.name(),
                       Quote(Text(pod.spec(), "nodeName")));
  }
  if (Has(pod.spec(), "schedulingGates")) {
    return fmt::format("pod {} has non-empty .spec.schedulingGates", pod.name());
  }
  return "";
}

}  // namespace

Task<Result<Response>> ServeBinding(Backend& backend, Call& call) {
  ARCSIM_CO_ASSIGN(const Json binding, co_await AdmitCommand(backend, call));
  ARCSIM_CO_TRY(CheckCommandName(call, binding));
  const std::string& node = Text(binding, "target", "name");
  if (node.empty()) co_return Status(500, "", "target.name: Required value");
  const std::string& name = Text(binding, "metadata", "name");
  Table& pods = backend.store.TableOf(kube::kPods);
  const SharedJson stored = pods.Find(call.ns(), name);
  if (!stored) co_return NotFound({"", "pods", name});
  for (const char* field : {"uid", "resourceVersion"}) {
    ARCSIM_CO_TRY(CheckStoredAs(call, field, binding, *stored));
  }
  const std::string obstacle = WhyNotBindable(kube::Object(stored));
  if (!obstacle.empty()) co_return Conflict({"", "pods/binding", name}, obstacle);
  if (call.dry_run) co_return CommandAccepted();

  Json pod = *stored;
  pod["spec"]["nodeName"] = node;
  for (const auto& [key, value] : Entries(binding, "metadata", "annotations")) {
    pod["metadata"]["annotations"][key] = value;
  }
  SetPodCondition(pod, {"PodScheduled"}, backend.clock.Now());
  pods.Put(std::move(pod), call.user->name);
  co_return CommandAccepted();
}

}  // namespace arcsim::apiserver
