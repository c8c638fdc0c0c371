#include "controller/scaleset/program.h"

#include <functional>
#include <set>

#include <fmt/format.h>

#include "controller/github/rate_limit.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/flags.h"
#include "controller/runtime/manager.h"
#include "controller/scaleset/api/decoding.h"
#include "controller/scaleset/in_place/listener_reconciler.h"
#include "controller/scaleset/in_place/runner_set_reconciler.h"
#include "controller/scaleset/in_place/scale_set_reconciler.h"
#include "controller/scaleset/reconcilers/listener_reconciler.h"
#include "controller/scaleset/reconcilers/runner_reconciler.h"
#include "controller/scaleset/reconcilers/runner_set_reconciler.h"
#include "controller/scaleset/reconcilers/scale_set_reconciler.h"
#include "controller/scaleset/triggers.h"
#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

class HealthProbes final : public Transport {
 public:
  Task<Result<Response>> Send(Request request) override {
    if (request.path == "/healthz" || request.path == "/readyz") co_return Response{.text = "ok"};
    co_return Response{.code = 404, .text = "404 page not found\n"};
  }
};

// An address of "0" opens nothing.
Result<OpenPort> Serve(Process& process, std::string_view address, Endpoint endpoint) {
  if (address.empty() || address == "0") return OpenPort();
  ARCSIM_ASSIGN(endpoint.port, metrics::ListenPort(address));
  return process.serve(std::move(endpoint));
}

Result<kube::ClientConfig> ClientConfigOf(const Process& process, const Settings& settings) {
  ARCSIM_ASSIGN(kube::ClientConfig config, kube::InClusterConfig(process));
  config.dialing = actions::WithProxyFromEnvironment(*config.dialing, config.origin, process.env);
  config.user_agent = "manager/v0.0.0 (linux/amd64) kubernetes/$Format";
  // To client-go, zero means its own default and a negative rate means no limit.
  const std::int64_t rate = settings.requests_per_second == 0 ? 5 : settings.requests_per_second;
  const std::int64_t burst = settings.request_burst <= 0 ? 10 : settings.request_burst;
  config.rate_limit.reset();
  if (rate > 0) config.rate_limit = {static_cast<double>(rate), static_cast<int>(burst)};
  return config;
}

runtime::Manager::Options ManagerOptionsOf(const Settings& settings) {
  runtime::Manager::Options options{
      .streaming_list = settings.traits.streaming_list,
      .decode = Decoder(settings),
      .queue = {.prioritised = settings.traits.priority_queue},
      .recover_panics = settings.traits.recovers_panics,
      .leader_election_id = settings.elect_leader ? settings.leader_election_id : "",
      .lease_requests_time_out = settings.traits.lease_request_timeout};
  if (settings.rate_limiter == "typed_rate_limiter") {
    options.queue.first_retry = 1ms;
  } else if (!settings.traits.priority_queue) {
    options.queue.retry_limit = {.per_second = 10, .burst = 100};
  }
  if (settings.traits.caps_retry_backoff) options.queue.longest_retry = 30s;
  std::set<std::string> namespaces = {settings.watch_namespace, settings.watch_single_namespace};
  if (!settings.watch_single_namespace.empty()) namespaces.insert(settings.own_namespace);
  namespaces.erase("");
  options.namespaces.assign(namespaces.begin(), namespaces.end());
  return options;
}

// ARC indexes runner sets and runners before it starts, which fails at once if their CRDs are
// absent.
Task<Status> CheckKindsAreServed(kube::Client& client) {
  ARCSIM_CO_ASSIGN(
      const Response reply,
      co_await client.Send({.method = "GET", .path = "/apis/" + names::kRunners.api_version()}));
  if (!reply.succeeded() && reply.code != 404) co_return kube::FromResponse(reply);
  for (const kube::Resource* resource : {&names::kRunnerSets, &names::kRunners}) {
    if (!FindItem(At(reply.json(), "resources"), "name", resource->plural).is_null()) continue;
    co_return Status::Error(fmt::format("no matches for kind {} in version {}",
                                        Quote(resource->kind), Quote(resource->api_version())));
  }
  co_return Status();
}

template <class Kind>
using Reconciler = std::function<Task<Step>(Kind)>;

// The three reconcilers that the trait updatesInPlace chooses.
struct Strategy {
  Reconciler<ScaleSet> scale_sets;
  Reconciler<Listener> listeners;
  Reconciler<RunnerSet> runner_sets;
};

template <class Class>
auto ReconcilerOf(Context& context) {
  return std::bind_front(&Class::Reconcile, std::make_shared<Class>(context));
}

Strategy StrategyOf(Context& context) {
  if (context.traits.updates_in_place) {
    return {ReconcilerOf<in_place::ScaleSetReconciler>(context),
            ReconcilerOf<in_place::ListenerReconciler>(context),
            ReconcilerOf<in_place::RunnerSetReconciler>(context)};
  }
  return {ReconcilerOf<ScaleSetReconciler>(context),
          std::bind_front(ReconcileListener, std::ref(context)),
          ReconcilerOf<RunnerSetReconciler>(context)};
}

// Looks a key up in its cache, and hands the object, if it is still there, to `reconcile`.
template <class Kind>
Task<Result<Next>> ReconcileCached(const Context& context, const runtime::Cache& cache,
                                   const Reconciler<Kind>& reconcile, kube::Key key) {
  std::optional<kube::Object> object = cache.Find(key);
  if (!object) co_return Next::Done();
  const Step last = co_await reconcile(Kind(*std::move(object)));
  if (last.status().Is(actions::kRateLimited)) {
    context.log.Error("Actions service request failed; honoring rate-limit cooldown",
                      last.status());
    co_return Next::After(actions::CooldownOf(last.status()));
  }
  if (!last.status().ok()) co_return last.status();
  co_return last.next();
}

// `reconcile` must outlive the manager's run.
template <class Kind>
runtime::Controller& AddController(Context& context, const kube::Resource& resource,
                                   const Reconciler<Kind>& reconcile, std::int64_t workers) {
  const auto by_key = [&context, &cache = context.manager.CacheOf(resource),
                       &reconcile](kube::Key key) {
    return ReconcileCached(context, cache, reconcile, std::move(key));
  };
  constexpr std::int64_t kMostWorkers = 10'000;
  return context.manager.AddController(resource, by_key,
                                       static_cast<int>(std::min(workers, kMostWorkers)));
}

std::optional<kube::Key> ListenerByLabels(const kube::Object& object) {
  kube::Key key{object.label(names::kListenerNamespaceLabel),
                object.label(names::kListenerNameLabel)};
  return key.name.empty() ? std::nullopt : std::optional(std::move(key));
}

Task<int> RunReconcilers(Context context) {
  runtime::Manager& manager = context.manager;
  const Strategy strategy = StrategyOf(context);
  const Reconciler<Runner> runners = ReconcilerOf<RunnerReconciler>(context);
  const Workers& workers = context.settings.workers;
  const Triggers triggers = Triggers::Of(context.settings);
  for (const auto* indexed :
       {&kube::kPods, &kube::kServiceAccounts, &names::kRunnerSets, &names::kRunners}) {
    manager.Preload(*indexed);
  }

  AddController(context, names::kScaleSets, strategy.scale_sets, workers.scale_sets)
      .Owns(manager.CacheOf(names::kRunnerSets), triggers.scale_set_by_runner_set)
      .Watches(manager.CacheOf(names::kListeners),
               [](const kube::Object& listener) { return Listener(listener).scale_set(); });
  AddController(context, names::kRunners, runners, workers.runners)
      .Filter(triggers.runner_by_itself)
      .Owns(manager.CacheOf(kube::kPods), triggers.runner_by_pod);
  AddController(context, names::kRunnerSets, strategy.runner_sets, workers.runner_sets)
      .Owns(manager.CacheOf(names::kRunners), triggers.runner_set_by_runner);
  AddController(context, names::kListeners, strategy.listeners, workers.listeners)
      .Owns(manager.CacheOf(kube::kPods), triggers.listener_by_pod)
      .Owns(manager.CacheOf(kube::kServiceAccounts), triggers.listener_by_account)
      .Watches(manager.CacheOf(kube::kRoles), ListenerByLabels)
      .Watches(manager.CacheOf(kube::kRoleBindings), ListenerByLabels);

  context.log.Info("starting manager");
  co_return co_await manager.Run();
}

// Fails with the line that ARC logs before it exits 1.
Task<Result<int>> StartController(Process& process, const releases::Release& release,
                                  Settings& settings) {
  ARCSIM_CO_TRY(settings.Complete(process.env));
  process.log.set_threshold(settings.log_threshold);
  ARCSIM_CO_ASSIGN(kube::ClientConfig config,
                   ClientConfigOf(process, settings).WithContext("unable to get kubeconfig"));
  kube::Client client(process.clock, process.network, std::move(config));

  HealthProbes probes;
  ARCSIM_CO_ASSIGN(const OpenPort probe_port,
                   Serve(process, settings.probe_address, {.handler = &probes})
                       .WithContext("unable to start manager"));
  ARCSIM_CO_TRY((co_await CheckKindsAreServed(client))
                    .WithContext(settings.traits.sets_up_indexers_first
                                     ? "unable to setup indexers"
                                     : "unable to create controller"));

  metrics::Registry registry;
  Gauges gauges(registry);
  // To controller-runtime, an empty address means its default.
  const std::string metrics_address =
      settings.metrics_address.empty() ? ":8080" : settings.metrics_address;
  ARCSIM_CO_ASSIGN(
      const OpenPort metrics_port,
      Serve(process, metrics_address, {.handler = &registry, .metrics_path = registry.path()})
          .WithContext("problem running manager: failed to start metrics server"));

  GitHubAccess github(process, client, release, settings);
  runtime::Manager manager(process, client, ManagerOptionsOf(settings));
  co_return co_await RunReconcilers({settings, settings.traits, process.clock, process.random,
                                     process.log, client, manager, github, gauges});
}

}  // namespace

Task<int> RunController(Process& process, releases::Release release) {
  Settings settings(release);
  if (const Status parsed = settings.ReadFlags(process.argv); !parsed.ok()) {
    process.log.Error(parsed.message());
    co_return runtime::kUsageExit;
  }
  const Result<int> exit_code = co_await StartController(process, release, settings);
  if (exit_code.ok()) co_return *exit_code;
  process.log.Error(exit_code.status().message());
  co_return 1;
}

}  // namespace arcsim::scaleset
