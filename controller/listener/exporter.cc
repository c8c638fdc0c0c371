#include "controller/listener/exporter.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::listener {
namespace {

using metrics::Type;

constexpr std::string_view kAssignedJobs = "gha_assigned_jobs";
constexpr std::string_view kRunningJobs = "gha_running_jobs";
constexpr std::string_view kRegisteredRunners = "gha_registered_runners";
constexpr std::string_view kBusyRunners = "gha_busy_runners";
constexpr std::string_view kIdleRunners = "gha_idle_runners";
constexpr std::string_view kMinRunners = "gha_min_runners";
constexpr std::string_view kMaxRunners = "gha_max_runners";
constexpr std::string_view kDesiredRunners = "gha_desired_runners";
constexpr std::string_view kStartedJobs = "gha_started_jobs_total";
constexpr std::string_view kCompletedJobs = "gha_completed_jobs_total";
constexpr std::string_view kStartupSeconds = "gha_job_startup_duration_seconds";
constexpr std::string_view kExecutionSeconds = "gha_job_execution_duration_seconds";

struct MetricDefinition {
  std::string_view name;
  Type type;
  std::string_view help;
};

constexpr MetricDefinition kDefinitions[] = {
    {kAssignedJobs, Type::kGauge, "Jobs assigned to the scale set, waiting or running."},
    {kRunningJobs, Type::kGauge, "Jobs that have a runner."},
    {kRegisteredRunners, Type::kGauge, "Runners that GitHub has registered."},
    {kBusyRunners, Type::kGauge, "Runners with a job."},
    {kIdleRunners, Type::kGauge, "Runners waiting for a job."},
    {kMinRunners, Type::kGauge, "The scale set's minRunners."},
    {kMaxRunners, Type::kGauge, "The scale set's maxRunners."},
    {kDesiredRunners, Type::kGauge, "Runners that the listener has asked for."},
    {kStartedJobs, Type::kCounter, "Jobs that have started."},
    {kCompletedJobs, Type::kCounter, "Jobs that have ended."},
    {kStartupSeconds, Type::kHistogram, "Seconds from a job's assignment to its start."},
    {kExecutionSeconds, Type::kHistogram, "Seconds from a job's start to its end."},
};

std::vector<double> DefaultBuckets() {
  return {0.01, 0.05, 0.1, 0.5, 1,   2,   3,   4,   5,   6,   7,    8,    9,    10,   12,
          15,   18,   20,  25,  30,  40,  50,  60,  70,  80,  90,   100,  110,  120,  150,
          180,  210,  240, 300, 360, 420, 480, 540, 600, 900, 1200, 1800, 2400, 3000, 3600};
}

Strings DefaultLabels(const MetricDefinition& definition, bool configurable) {
  if (definition.type == Type::kGauge) {
    return {"enterprise", "organization", "repository", "name", "namespace"};
  }
  Strings labels = {"enterprise", "organization", "repository", "job_name", "event_name"};
  if (definition.name == kCompletedJobs || definition.name == kExecutionSeconds) {
    labels.emplace_back("job_result");
  }
  if (!configurable) labels.insert(labels.end(), {"job_workflow_ref", "runner_id", "runner_name"});
  return labels;
}

Status GoPanic(std::string message) { return {0, std::string(kPanic), std::move(message)}; }

Result<std::vector<double>> ReadBuckets(const Json& settings) {
  std::vector<double> buckets;
  for (const Json& bound : Items(settings, "buckets")) {
    if (!bound.is_number()) continue;
    if (!buckets.empty() && buckets.back() >= bound.get<double>()) {
      return GoPanic(fmt::format("histogram buckets must be in increasing order: {:f} >= {:f}",
                                 buckets.back(), bound.get<double>()));
    }
    buckets.push_back(bound.get<double>());
  }
  return buckets.empty() ? DefaultBuckets() : buckets;
}

// From "OWNER/REPO/.github/workflows/NAME.yml@refs/heads/main".
void AddWorkflowLabels(std::string_view workflow_ref, metrics::Labels& labels) {
  const Strings halves = Split(workflow_ref, '@');
  if (halves.size() != 2) return;
  std::string name = halves[0].substr(halves[0].rfind('/') + 1);
  for (const std::string_view extension : {".yml", ".yaml"}) {
    if (name.ends_with(extension)) name.resize(name.size() - extension.size());
  }
  labels["job_workflow_name"] = std::move(name);

  const std::string& ref = halves[1];
  if (ref.starts_with("refs/heads/") || ref.starts_with("refs/tags/")) {
    labels["job_workflow_target"] = ref.substr(ref.find('/') + 1);
  } else if (const Strings parts = Split(ref, '/');
             ref.starts_with("refs/pull/") && parts.size() > 3) {
    labels["job_workflow_target"] = "pull/" + parts[2];
  }
}

}  // namespace

Exporter::Exporter(const releases::ListenerTraits& traits, const Config& config,
                   const actions::ConfigUrl& url)
    : traits_(traits),
      scale_set_labels_{{"name", config.runner_set.name},
                        {"namespace", config.runner_set.ns},
                        {"enterprise", url.enterprise},
                        {"organization", url.organization},
                        {"repository", url.repository}},
      registry_(config.metrics_endpoint.empty() ? "/metrics" : config.metrics_endpoint) {}

Status Exporter::Install(const Json& wanted, const Log& log) {
  const bool configurable = traits_.configurable_listener_metrics;
  if (wanted.is_null() && traits_.requires_listener_metrics) {
    return GoPanic("runtime error: invalid memory address or nil pointer dereference");
  }
  if (wanted.is_null() || !configurable) {
    for (const MetricDefinition& metric : kDefinitions) {
      Declare(metric.name, metric.type, metric.help, DefaultLabels(metric, configurable),
              DefaultBuckets());
    }
    return {};
  }
  ARCSIM_TRY(InstallChosen(At(wanted, "gauges"), Type::kGauge, log));
  ARCSIM_TRY(InstallChosen(At(wanted, "counters"), Type::kCounter, log));
  return InstallChosen(At(wanted, "histograms"), Type::kHistogram, log);
}

Status Exporter::InstallChosen(const Json& chosen, Type type, const Log& log) {
  for (const auto& [name, settings] : AsEntries(chosen)) {
    const auto* metric = std::ranges::find(kDefinitions, name, &MetricDefinition::name);
    if (metric == std::end(kDefinitions) || metric->type != type) {
      log.Error("unknown metric name name=" + name);
      continue;
    }
    Strings labels = ToStrings(At(settings, "labels"));
    if (std::set(labels.begin(), labels.end()).size() != labels.size()) {
      return GoPanic("duplicate label names in constant and variable labels for metric " +
                     Quote(name));
    }
    ARCSIM_ASSIGN(std::vector<double> buckets, ReadBuckets(settings));
    Declare(metric->name, type, metric->help, std::move(labels), std::move(buckets));
  }
  return {};
}

void Exporter::Declare(std::string_view name, Type type, std::string_view help, Strings labels,
                       std::vector<double> buckets) {
  families_[name] = &registry_.Declare(
      std::string(name), {type, std::string(help), std::move(labels), std::move(buckets)});
}

void Exporter::RecordLimits(RunnerLimits limits) {
  SetGauge(kMinRunners, limits.min);
  SetGauge(kMaxRunners, limits.max);
}

void Exporter::RecordStatistics(const actions::Statistics& statistics) {
  SetGauge(kAssignedJobs, statistics.assigned_jobs);
  SetGauge(kRunningJobs, statistics.running_jobs);
  SetGauge(kRegisteredRunners, statistics.registered_runners);
  SetGauge(kBusyRunners, traits_.busy_gauge_counts_registered ? statistics.registered_runners
                                                              : statistics.busy_runners);
  SetGauge(kIdleRunners, statistics.idle_runners);
}

void Exporter::RecordDesiredRunners(std::int64_t count) { SetGauge(kDesiredRunners, count); }

void Exporter::RecordStarted(const actions::JobMessage& job) {
  if (families_.empty()) return;
  const std::int64_t started = job.started_at();
  if (started == actions::JobMessage::kNever && traits_.guards_job_durations) return;
  RecordJob(kStartedJobs, kStartupSeconds, job, job.assigned_at(), started);
}

void Exporter::RecordCompleted(const actions::JobMessage& job) {
  if (families_.empty()) return;
  const std::int64_t started = job.started_at();
  if (started == actions::JobMessage::kNever && traits_.skips_unstarted_job_metrics) return;
  RecordJob(kCompletedJobs, kExecutionSeconds, job, started, job.finished_at());
}

void Exporter::SetGauge(std::string_view name, std::int64_t value) {
  if (const auto gauge = families_.find(name); gauge != families_.end()) {
    gauge->second->Set(scale_set_labels_, static_cast<double>(value));
  }
}

void Exporter::RecordJob(std::string_view counter, std::string_view histogram,
                         const actions::JobMessage& job, std::int64_t from, std::int64_t to) {
  const metrics::Labels labels = LabelsOf(job);
  if (families_.contains(counter)) families_[counter]->Add(labels);
  if (traits_.guards_job_durations && (from == actions::JobMessage::kNever || to < from)) return;
  if (families_.contains(histogram)) {
    families_[histogram]->Observe(labels, static_cast<double>(to - from));
  }
}

metrics::Labels Exporter::LabelsOf(const actions::JobMessage& job) const {
  metrics::Labels labels = {{"enterprise", Lookup(scale_set_labels_, "enterprise")},
                            {"organization", job.owner()},
                            {"repository", job.repository()},
                            {"job_name", job.display_name()},
                            {"event_name", job.event_name()},
                            {"job_result", job.result()}};
  if (!traits_.blank_workflow_ref_label) labels["job_workflow_ref"] = job.workflow_ref();
  if (traits_.workflow_name_labels) AddWorkflowLabels(job.workflow_ref(), labels);
  if (!traits_.configurable_listener_metrics) {
    labels["runner_id"] = std::to_string(job.runner_id());
    labels["runner_name"] = job.runner_name();
  }
  return labels;
}

}  // namespace arcsim::listener
