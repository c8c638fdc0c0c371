#include "controller/scaleset/reconcilers/listener_pod_operations.h"

#include "controller/names/keys.h"
#include "controller/scaleset/access/certificates.h"
#include "controller/scaleset/objects/listener_objects.h"

namespace arcsim::scaleset {
namespace {

Task<Result<std::string>> CertificateOf(Context& context, const Listener& listener) {
  return ReadListenerCertificate(context.kube, listener.scale_set().ns, listener.github().tls());
}

Result<Json> WantedConfig(const Context& context, const Listener& listener,
                          const ListenerCredentials& credentials, const std::string& certificate) {
  ARCSIM_TRY(credentials);
  return NewListenerConfig(context.settings, listener, *credentials, certificate);
}

// Returns whether it had to create or update the Secret.
Task<Result<bool>> WriteConfig(Context& context, const Listener& listener, Result<Json> built) {
  ARCSIM_CO_ASSIGN(const Json wanted,
                   std::move(built).WithContext("failed to build listener config secret"));
  const Result<kube::Object> stored = co_await context.Get(kube::kSecrets, listener.config_key());
  if (stored.Is(kube::kNotFound)) {
    ARCSIM_CO_TRY((co_await context.kube.Create(kube::kSecrets, wanted))
                      .WithContext("failed to create listener config secret"));
    co_return true;
  }
  ARCSIM_CO_TRY(stored.status().WithContext("failed to get listener config secret"));

  bool drifted = Text(stored->json(), "data", "config.json") != Text(wanted, "data", "config.json");
  Json updated = stored->json();
  updated["data"] = At(wanted, "data");
  for (const std::string_view map : {"labels", "annotations"}) {
    drifted = drifted || Entries(stored->metadata(), map) != Entries(wanted, "metadata", map);
    updated["metadata"][map] = Entries(wanted, "metadata", map);
  }
  if (!drifted) co_return false;
  context.log.Info("Updating listener config secret");
  ARCSIM_CO_TRY((co_await context.kube.Update(kube::kSecrets, std::move(updated)))
                    .WithContext("failed to update listener config secret"));
  co_return true;
}

// Continues if there is a config Secret, whatever it holds.
Task<Step> EnsureConfig(Context& context, const Listener& listener,
                        const ListenerCredentials& credentials) {
  ARCSIM_CO_ASSIGN(const std::string certificate,
                   (co_await CertificateOf(context, listener))
                       .WithContext("failed to create certificate env var for listener"));
  const Result<kube::Object> stored = co_await context.Get(kube::kSecrets, listener.config_key());
  if (stored.ok()) co_return Step::Continue();
  ARCSIM_CO_TRY(context.LogIfFailed("Unable to get listener config secret",
                                    stored.status().Ignoring(kube::kNotFound)));
  ARCSIM_CO_ASSIGN(Json config,
                   context.LogIfFailed("Failed to build listener config secret",
                                       WantedConfig(context, listener, credentials, certificate)));
  ARCSIM_CO_TRY(
      context.LogIfFailed("Unable to create listener config secret",
                          co_await context.kube.Create(kube::kSecrets, std::move(config))));
  co_return Next::Requeue();
}

const char* LogLineOf(StopReason reason) {
  if (reason == StopReason::kEvicted) return "Listener pod is evicted";
  if (reason == StopReason::kTerminated) return "Listener pod is terminated";
  if (reason == StopReason::kOutOfDate)
    return "Listener pod dependency changed, recreating listener pod";
  return "Listener config secret changed, restarting listener pod";
}

}  // namespace

Task<Result<bool>> RepairListenerConfig(Context& context, const Listener& listener,
                                        const ListenerCredentials& credentials) {
  ARCSIM_CO_ASSIGN(
      const std::string certificate,
      (co_await CertificateOf(context, listener))
          .WithContext("failed to build GitHub server TLS certificate value for listener config"));
  co_return context.LogIfFailed(
      "Failed to reconcile listener config secret",
      co_await WriteConfig(context, listener,
                           WantedConfig(context, listener, credentials, certificate)));
}

Task<Step> StartListener(Context& context, const Listener& listener,
                         const ListenerCredentials& credentials) {
  if (!context.gauges.SetListener(listener, false).ok()) co_return Next::Done();
  context.log.Info("Creating a listener pod");
  ARCSIM_CO_STEP(co_await EnsureConfig(context, listener, credentials));
  ARCSIM_CO_ASSIGN(Json pod, context.LogIfFailed("Failed to build listener pod",
                                                 NewListenerPod(context.settings, listener)));
  ARCSIM_CO_TRY(context.LogIfFailed("Unable to create listener pod",
                                    co_await context.kube.Create(kube::kPods, std::move(pod))));
  context.log.Info("Created listener pod");
  co_return Next::Done();
}

Task<Status> StopListener(Context& context, const Listener& listener, const Pod& pod,
                          StopReason reason) {
  context.log.Info(LogLineOf(reason));
  if (context.traits.watches_listener_container) {
    std::ignore = context.LogIfFailed("Unable to publish runner listener down metric",
                                      context.gauges.SetListener(listener, false));
  }
  if (pod.IsBeingDeleted()) co_return Status();
  context.log.Info("Deleting the listener pod");
  const Status deleted = co_await context.kube.Delete(kube::kPods, pod.key());
  ARCSIM_CO_TRY(
      context.LogIfFailed("Unable to delete the listener pod", deleted.Ignoring(kube::kNotFound)));
  if (!context.traits.deletes_config_with_listener) co_return Status();

  const Result<kube::Object> config = co_await context.Get(kube::kSecrets, listener.config_key());
  if (config.Is(kube::kNotFound)) co_return Status();
  ARCSIM_CO_TRY(config.status().WithContext("failed to get the listener config secret"));
  co_return (co_await context.DeleteUnlessTerminating(kube::kSecrets, *config))
      .WithContext("failed to delete listener config secret");
}

void ReportListenerState(Context& context, const Listener& listener, const Pod& pod) {
  if (pod.StatusOf(names::kListenerContainer).is_null()) {
    context.log.Info("Listener pod is not ready");
  }
  if (pod.IsRunning(names::kListenerContainer)) {
    std::ignore = context.LogIfFailed("Unable to publish running listener",
                                      context.gauges.SetListener(listener, true));
  }
}

}  // namespace arcsim::scaleset
