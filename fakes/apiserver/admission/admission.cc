#include "fakes/apiserver/admission/admission.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "fakes/apiserver/admission/plugins.h"
#include "fakes/apiserver/admission/webhooks.h"

namespace arcsim::apiserver {
namespace {

Status RunMutatingPlugins(Backend& backend, Attempt& attempt) {
  for (const auto plugin : {AdmitNamespaceLifecycle, AdmitLimitRanger, AdmitServiceAccount,
                            AdmitPriority, AdmitDefaultTolerationSeconds, AdmitRuntimeClass}) {
    ARCSIM_TRY(plugin(backend, attempt));
  }
  return {};
}

}  // namespace

const std::string& Attempt::name() const {
  if (!call.info.name.empty()) return call.info.name;
  return Text(object != nullptr ? *object : *old, "metadata", "name");
}

Status Attempt::Refuse(std::string_view why) const {
  std::string shown = name();
  if (shown.empty() && object != nullptr) shown = Text(*object, "metadata", "generateName");
  return Forbidden(call.kind->Named(shown.empty() ? "Unknown" : shown), why);
}

Task<Status> RunMutatingAdmission(Backend& backend, Attempt& attempt) {
  ARCSIM_CO_TRY(RunMutatingPlugins(backend, attempt));
  const std::vector<SharedJson> webhooks = WebhooksFor(backend, kMutatingWebhooks, attempt);
  std::size_t last_to_change = 0;
  for (std::size_t index = 0; index < webhooks.size(); ++index) {
    ARCSIM_CO_ASSIGN(const bool changed,
                     co_await CallWebhook(backend, *webhooks[index], attempt, true));
    attempt.patched |= changed;
    if (changed) last_to_change = index;
  }
  if (!attempt.patched) co_return Status();

  // The plug-ins, and the webhooks that ask for it, get to see what later webhooks did.
  ARCSIM_CO_TRY(RunMutatingPlugins(backend, attempt));
  for (const SharedJson& webhook : std::span(webhooks).first(last_to_change)) {
    if (Text(*webhook, "reinvocationPolicy") != "IfNeeded") continue;
    ARCSIM_CO_TRY(co_await CallWebhook(backend, *webhook, attempt, true));
  }
  co_return Status();
}

Task<Status> RunValidatingAdmission(Backend& backend, Attempt& attempt) {
  for (const auto plugin : {ValidateLimitRanger, ValidatePodSecurity, ValidatePriority}) {
    ARCSIM_CO_TRY(plugin(backend, attempt));
  }
  const Strings& optional = backend.options.admission;
  if (std::ranges::find(optional, kOwnerReferencesPlugin) != optional.end()) {
    ARCSIM_CO_TRY(ValidateOwnerReferencesPermission(backend, attempt));
  }
  for (const SharedJson& webhook : WebhooksFor(backend, kValidatingWebhooks, attempt)) {
    ARCSIM_CO_TRY(co_await CallWebhook(backend, *webhook, attempt, false));
  }
  co_return Status();
}

Task<Status> RunAdmission(Backend& backend, Attempt& attempt) {
  ARCSIM_CO_TRY(co_await RunMutatingAdmission(backend, attempt));
  co_return co_await RunValidatingAdmission(backend, attempt);
}

Status AdmitNamespaceLifecycle(Backend& backend, Attempt& attempt) {
  const Call& call = attempt.call;
  const std::string& name = call.info.ns;
  if (attempt.operation == Operation::kDelete && call.kind->name == "namespaces" &&
      (name == "default" || name == "kube-system" || name == "kube-public")) {
    return attempt.Refuse("this namespace may not be deleted");
  }
  if (attempt.operation != Operation::kCreate) return {};
  if (call.kind->IsTerminating()) {
    return attempt.Refuse("create not allowed while custom resource definition is terminating");
  }
  if (call.ns().empty()) return {};
  const SharedJson ns = backend.store.TableOf(kube::kNamespaces).Find("", name);
  if (!ns) return NotFound({"", "namespaces", name});
  if (Text(*ns, "status", "phase") != "Terminating") return {};
  return WithCause(
      attempt.Refuse(fmt::format(
          "unable to create new content in namespace {} because it is being terminated", name)),
      {{"reason", "NamespaceTerminating"},
       {"field", "metadata.namespace"},
       {"message", fmt::format("namespace {} is being terminated", name)}});
}

}  // namespace arcsim::apiserver
