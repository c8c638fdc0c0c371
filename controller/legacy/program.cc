#include "controller/legacy/program.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/legacy/deployment_reconciler.h"
#include "controller/legacy/replica_set_reconciler.h"
#include "controller/legacy/runner_reconciler.h"
#include "controller/legacy/webhooks.h"
#include "controller/names/kinds.h"
#include "controller/runtime/flags.h"
#include "controller/runtime/manager.h"
#include "core/base/text.h"

namespace arcsim::legacy {
namespace {

constexpr int kWebhookPort = 9443;

// Unlike the scale-set mode, this one reconciles every object on each periodic resync. That is what
// renews tokens, and what retries a scale-down that found every runner busy.
template <class Reconciler>
Outcome ReconcileAndResync(Reconciler& reconciler, const Context& context,
                           const runtime::Cache& cache, Time started, kube::Key key) {
  const std::optional<kube::Object> object = cache.Find(key);
  if (!object) co_return Next::Done();
  ARCSIM_CO_ASSIGN(const Next next, co_await reconciler.Reconcile(*object));
  if (next.requeue || context.settings.sync_period <= Duration()) co_return next;
  const Duration period = std::max<Duration>(context.settings.sync_period, 1s);
  const Duration until_resync = period - (context.now() - started) % period;
  co_return Next::After(next.delay > Duration() ? std::min(next.delay, until_resync)
                                                : until_resync);
}

Task<int> RunReconcilers(const Context& context) {
  const Settings& settings = context.settings;
  runtime::Manager::Options options = {.queue = {.retry_limit = RateLimit{10, 100}},
                                       .leader_election_id = settings.leader_election_id};
  if (!settings.watched_namespace.empty()) options.namespaces = {settings.watched_namespace};
  runtime::Manager manager(context.process, context.kube, std::move(options));
  runtime::Cache& pods = manager.CacheOf(kube::kPods);
  runtime::Cache& runners = manager.CacheOf(names::kLegacyRunners);
  runtime::Cache& sets = manager.CacheOf(names::kLegacyReplicaSets);
  manager.Preload(names::kLegacyReplicaSets);

  RunnerReconciler runner_reconciler(context, pods);
  ReplicaSetReconciler set_reconciler(context, runners);
  DeploymentReconciler deployment_reconciler(context, sets);
  const auto add = [&](const kube::Resource& resource, auto& reconciler, runtime::Cache& owned) {
    auto reconcile = [&reconciler, &context, &cache = manager.CacheOf(resource),
                      started = context.now()](kube::Key key) {
      return ReconcileAndResync(reconciler, context, cache, started, std::move(key));
    };
    manager.AddController(resource, std::move(reconcile)).Owns(owned);
  };
  add(names::kLegacyRunners, runner_reconciler, pods);
  add(names::kLegacyReplicaSets, set_reconciler, runners);
  add(names::kLegacyDeployments, deployment_reconciler, sets);

  Webhooks webhooks(settings.traits);
  const Result<OpenPort> port = context.process.serve({.port = kWebhookPort, .handler = &webhooks});
  if (!context.LogIfFailed("problem running manager", port.status()).ok()) co_return 1;
  context.log().Info("starting manager");
  co_return co_await manager.Run();
}

}  // namespace

const Strings& Versions() {
  static const Strings kVersions = [] {
    Strings versions;
    for (const Traits& traits : kTraitsByVersion) versions.emplace_back(traits.version);
    return versions;
  }();
  return kVersions;
}

Task<int> RunController(Process& process, std::string version) {
  const auto* traits = std::ranges::find(kTraitsByVersion, version, &Traits::version);
  if (traits == std::end(kTraitsByVersion)) {
    process.log.Error(
        fmt::format("arcsim does not model version {} of the legacy controller; it has {}",
                    Quote(version), Join(Versions(), " and ")));
    co_return 1;
  }
  const Result<Settings> settings = ReadSettings(process, *traits);
  if (!settings.ok()) {
    process.log.Error(settings.status().message());
    co_return runtime::kUsageExit;
  }
  process.log.set_threshold(settings->log_level);
  const Result<actions::Credentials> credentials = LoadCredentials(process, *settings);
  if (!credentials.ok()) {
    process.log.Error("Error: Client creation failed. " + credentials.status().message());
    co_return 1;
  }
  Result<kube::ClientConfig> config = kube::InClusterConfig(process);
  if (!config.ok()) {
    process.log.Error("unable to get kubeconfig", config.status());
    co_return 1;
  }
  config->user_agent = "manager/v0.0.0";
  config->rate_limit = RateLimit{20, 30};

  kube::Client client(process.clock, process.network, *std::move(config));
  actions::RestClient github(process, *credentials, settings->enterprise_url);
  EventRecorder events(client, process.log);
  const Context context = {*settings, process, client, github, events};
  co_return co_await RunReconcilers(context);
}

}  // namespace arcsim::legacy
