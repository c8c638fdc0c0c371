#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "controller/github/config_url.h"
#include "controller/github/message.h"
#include "controller/listener/config.h"
#include "controller/metrics/registry.h"

namespace arcsim::listener {

// The reason of a failure that, in ARC, is a Go panic.
inline constexpr std::string_view kPanic = "Panic";

// The listener's metrics. Until Install, it has none and records nothing.
class Exporter {
 public:
  Exporter(const releases::ListenerTraits& traits, const Config& config,
           const actions::ConfigUrl& url);

  // Declares the metrics that `wanted`, a listenerMetrics, asks for; if null, the default ones.
  Status Install(const Json& wanted, const Log& log);
  metrics::Registry& registry() { return registry_; }

  void RecordLimits(RunnerLimits limits);
  void RecordStatistics(const actions::Statistics& statistics);
  void RecordDesiredRunners(std::int64_t count);
  void RecordStarted(const actions::JobMessage& job);
  void RecordCompleted(const actions::JobMessage& job);

 private:
  Status InstallChosen(const Json& chosen, metrics::Type type, const Log& log);
  void Declare(std::string_view name, metrics::Type type, std::string_view help, Strings labels,
               std::vector<double> buckets);
  void SetGauge(std::string_view name, std::int64_t value);
  void RecordJob(std::string_view counter, std::string_view histogram,
                 const actions::JobMessage& job, std::int64_t from, std::int64_t to);
  metrics::Labels LabelsOf(const actions::JobMessage& job) const;

  releases::ListenerTraits traits_;
  metrics::Labels scale_set_labels_;
  metrics::Registry registry_;
  std::map<std::string_view, metrics::Family*> families_;
};

}  // namespace arcsim::listener
