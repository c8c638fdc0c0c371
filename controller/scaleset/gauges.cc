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
      running_listeners_(
          DeclareGauge(registry, "running_listeners", "Listeners that are running.")) {}

Status Gauges::SetRunners(const RunnerSet& runner_set, const RunnerCounts& counts) {
  const kube::Key scale_set{runner_set.label(names::kScaleSetNamespaceLabel),
                            runner_set.label(names::kScaleSetNameLabel)};
  ARCSIM_ASSIGN(const metrics::Labels labels, GaugeLabels(scale_set, runner_set.github().url()));
  pending_runners_.Set(labels, static_cast<double>(counts.pending));
  running_runners_.Set(labels, static_cast<double>(counts.running));
  failed_runners_.Set(labels, static_cast<double>(counts.failed));
  return {};
}

Status Gauges::SetListener(const Listener& listener, bool running) {
  ARCSIM_ASSIGN(const metrics::Labels labels, GaugeLabels(listener.key(), listener.github().url()));
  running_listeners_.Set(labels, running ? 1 : 0);
  return {};
}

}  // namespace arcsim::scaleset
