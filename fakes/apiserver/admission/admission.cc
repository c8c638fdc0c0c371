#include "fakes/apiserver/admission/admission.h"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/format.h>

#include "fakes/apiserver/admission/plugins.h"
#include "fakes/apiserver/admission/webhooks.h"

namespace arcsim::apiserver {
namespace {

struct Plugin {
  std::string_view name;
  Status (*run)(Backend& backend, AdmissionRequest& admission);
};

constexpr auto kMutatingPlugins = std::to_array<Plugin>({
    {"NamespaceLifecycle", AdmitNamespaceLifecycle},
    {"LimitRanger", AdmitLimitRanger},
    {"ServiceAccount", AdmitServiceAccount},
    {"Priority", AdmitPriority},
    {"DefaultTolerationSeconds", AdmitDefaultTolerationSeconds},
    {"RuntimeClass", AdmitRuntimeClass},
    {"DefaultStorageClass", AdmitDefaultStorageClass},
    {"StorageObjectInUseProtection", AdmitStorageObjectInUseProtection},
});

constexpr auto kValidatingPlugins = std::to_array<Plugin>({
    {"LimitRanger", ValidateLimitRanger},
    {"PodSecurity", ValidatePodSecurity},
    {"Priority", ValidatePriority},
    {"PersistentVolumeClaimResize", ValidateClaimResize},
});

constexpr std::string_view kMutatingWebhookPlugin = "MutatingAdmissionWebhook";
constexpr std::string_view kValidatingWebhookPlugin = "ValidatingAdmissionWebhook";

Status RunPlugins(std::span<const Plugin> plugins, Backend& backend, AdmissionRequest& admission) {
  for (const Plugin& plugin : plugins) {
    if (!IsDisabled(backend, plugin.name)) ARCSIM_TRY(plugin.run(backend, admission));
  }
  return {};
}

}  // namespace

const Strings& DefaultAdmissionPlugins() {
  static const Strings kNames = [] {
    Strings names;
    for (const Plugin& plugin : kMutatingPlugins) names.emplace_back(plugin.name);
    for (const Plugin& plugin : kValidatingPlugins) names.emplace_back(plugin.name);
    for (const std::string_view name :
         {kMutatingWebhookPlugin, kValidatingWebhookPlugin, kQuotaPlugin})
      names.emplace_back(name);
    return names;
  }();
  return kNames;
}

bool IsDisabled(const Backend& backend, std::string_view plugin) {
  return std::ranges::count(backend.options.disabled_admission, plugin) > 0;
}

const std::string& AdmissionRequest::name() const {
  if (!call.info.name.empty()) return call.info.name;
  return Text(object != nullptr ? *object : *old, "metadata", "name");
}

Status AdmissionRequest::Refuse(std::string_view why) const {
  std::string shown = name();
  if (shown.empty() && object != nullptr) shown = Text(*object, "metadata", "generateName");
  return Forbidden(call.kind->Named(shown.empty() ? "Unknown" : shown), why);
}

Task<Status> RunMutatingAdmission(Backend& backend, AdmissionRequest& admission) {
  ARCSIM_CO_TRY(RunPlugins(kMutatingPlugins, backend, admission));
  if (IsDisabled(backend, kMutatingWebhookPlugin)) co_return Status();
  const std::vector<SharedJson> webhooks = WebhooksFor(backend, kMutatingWebhooks, admission);
  std::size_t last_to_change = 0;
  for (std::size_t index = 0; index < webhooks.size(); ++index) {
    ARCSIM_CO_ASSIGN(const bool changed,
                     co_await CallWebhook(backend, *webhooks[index], admission, true));
    admission.patched |= changed;
    if (changed) last_to_change = index;
  }
  if (!admission.patched) co_return Status();

  // If a webhook changed the object, the plug-ins run again, and so do the webhooks whose
  // reinvocationPolicy asks for it.
  ARCSIM_CO_TRY(RunPlugins(kMutatingPlugins, backend, admission));
  for (const SharedJson& webhook : std::span(webhooks).first(last_to_change)) {
    if (Text(*webhook, "reinvocationPolicy") != "IfNeeded") continue;
    ARCSIM_CO_TRY(co_await CallWebhook(backend, *webhook, admission, true));
  }
  co_return Status();
}

Task<Status> RunValidatingAdmission(Backend& backend, AdmissionRequest& admission) {
  ARCSIM_CO_TRY(RunPlugins(kValidatingPlugins, backend, admission));
  const Strings& optional = backend.options.admission;
  if (std::ranges::find(optional, kOwnerReferencesPlugin) != optional.end()) {
    ARCSIM_CO_TRY(ValidateOwnerReferencesPermission(backend, admission));
  }
  if (IsDisabled(backend, kValidatingWebhookPlugin)) co_return Status();
  for (const SharedJson& webhook : WebhooksFor(backend, kValidatingWebhooks, admission)) {
    ARCSIM_CO_TRY(co_await CallWebhook(backend, *webhook, admission, false));
  }
  co_return Status();
}

Task<Status> RunAdmission(Backend& backend, AdmissionRequest& admission) {
  ARCSIM_CO_TRY(co_await RunMutatingAdmission(backend, admission));
  co_return co_await RunValidatingAdmission(backend, admission);
}

Status AdmitNamespaceLifecycle(Backend& backend, AdmissionRequest& admission) {
  const Call& call = admission.call;
  const std::string& name = call.info.ns;
  if (admission.operation == Operation::kDelete && call.kind->name == "namespaces" &&
      (name == "default" || name == "kube-system" || name == "kube-public")) {
    return admission.Refuse("this namespace may not be deleted");
  }
  if (admission.operation != Operation::kCreate) return {};
  if (call.kind->IsTerminating()) {
    return admission.Refuse("create not allowed while custom resource definition is terminating");
  }
  if (call.ns().empty()) return {};
  const SharedJson ns = backend.store.TableOf(kube::kNamespaces).Find("", name);
  if (!ns) return NotFound({"", "namespaces", name});
  if (Text(*ns, "status", "phase") != "Terminating") return {};
  return WithCause(
      admission.Refuse(fmt::format(
          "unable to create new content in namespace {} because it is being terminated", name)),
      {{"reason", "NamespaceTerminating"},
       {"field", "metadata.namespace"},
       {"message", fmt::format("namespace {} is being terminated", name)}});
}

}  // namespace arcsim::apiserver
