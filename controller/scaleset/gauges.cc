#include "controller/scaleset/gauges.h"

#include "controller/github/config_url.h"
#include "controller/names/keys.h"

namespace arcsim::scaleset {
namespace {

metrics::Family& DeclareGauge(metrics::Registry& registry, const std::string& name,
                              std::string help) {
  return registry.Gauge("gha_controller_" + name, std::move(help),
                        {"name", "namespace", "repository", "organization", "enterprise"});
}

Result<metrics::Labels> GaugeLabels(const kube::Key& key, std::string_view config_url) {
  ARCSIM_ASSIGN(const actions::ConfigUrl url, actions::ParseConfigUrl(config_url));
  return metrics::Labels{{"name", key.name},
                         {"namespace", key.ns},
                         {"repository", url.repository},
                         {"organization", url.organization},
                         {"enterprise", url.enterprise}};
}

}  // namespace

Gauges::Gauges(metrics::Registry& registry)
    : pending_runners_(DeclareGauge(registry, "pending_ephemeral_runners",
                                    "Ephemeral runners that are pending.")),
      running_runners_(DeclareGauge(registry, "running_ephemeral_runners",
                                    "Ephemeral runners that are running.")),
      failed_runners_(DeclareGauge(registry, "failed_ephemeral_runners",
                                   "Ephemeral runners that have failed.")),
      succeeded_runners_(DeclareGauge(registry, "succeeded_ephemeral_runners",
                                      "Ephemeral runners that have succeeded.")),
      outdated_runners_(DeclareGauge(registry, "outdated_ephemeral_runners",
                                     "Ephemeral runners that are outdated.")),
      running_listeners_(
          DeclareGauge(registry, "running_listeners", "Listeners that are running.")) {}

Status Gauges::SetRunners(const RunnerSet& runner_set, const RunnerCounts& counts) {
  ARCSIM_ASSIGN(const metrics::Labels labels,
                GaugeLabels(ScaleSetKeyOf(runner_set), runner_set.github().url()));
  pending_runners_.Set(labels, static_cast<double>(counts.pending));
  running_runners_.Set(labels, static_cast<double>(counts.running));
  failed_runners_.Set(labels, static_cast<double>(counts.failed));
  return {};
}

Status Gauges::FollowRunner(const Runner& runner) {
  metrics::Family* const gauge = runner.IsBeingDeleted() ? nullptr : GaugeOf(runner.phase());
  const auto counted = counted_.find(runner.key());
  metrics::Family* const previous = counted == counted_.end() ? nullptr : counted->second;
  if (gauge == previous) return {};
  ARCSIM_ASSIGN(const metrics::Labels labels,
                GaugeLabels(ScaleSetKeyOf(runner), runner.github().url()));
  if (previous != nullptr) {
    previous->Add(labels, -1);
    counted_.erase(counted);
  }
  if (gauge != nullptr) {
    gauge->Add(labels, 1);
    counted_[runner.key()] = gauge;
  }
  return {};
}

metrics::Family* Gauges::GaugeOf(std::string_view phase) {
  if (phase == names::kPending) return &pending_runners_;
  if (phase == names::kRunning) return &running_runners_;
  if (phase == names::kSucceeded) return &succeeded_runners_;
  if (phase == names::kFailed) return &failed_runners_;
  return phase == names::kOutdated ? &outdated_runners_ : nullptr;
}

Status Gauges::SetListener(const Listener& listener, bool running) {
  ARCSIM_ASSIGN(const metrics::Labels labels, GaugeLabels(listener.key(), listener.github().url()));
  running_listeners_.Set(labels, running ? 1 : 0);
  return {};
}

}  // namespace arcsim::scaleset
