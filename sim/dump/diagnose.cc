#include "sim/dump/diagnose.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "controller/scaleset/views/views.h"
#include "sim/dump/arc_objects.h"
#include "sim/dump/kinds.h"
#include "sim/dump/replay/replay.h"
#include "sim/dump/runner_tally.h"
#include "sim/findings/diagnosis.h"
#include "sim/history/redact.h"

namespace arcsim::dump {
namespace {

// A real cluster's calendar can begin before a VirtualClock's does.
class ReplayClock final : public Clock {
 public:
  Time Now() const override { return now_; }
  void Step(Time limit) override { now_ = limit; }

 private:
  Time now_;
};

std::vector<TimedEvent> HistoryOf(const ClusterDump& dump, Time taken) {
  Replay replay{dump, taken};
  // Within one second, an earlier pod must go before the present one of its name comes.
  ReplayEarlierPods(replay);
  ReplayRunnersWithoutCommand(replay);
  ReplayObjects(replay);
  ReplayRunners(replay);
  ReplayWarnings(replay);
  ReplayLogs(replay);
  ReplayContainers(replay);
  ReplayPolls(replay);
  ReplayRefusedScaleSets(replay);
  // And a runner must come before its first pod does.
  std::ranges::stable_sort(replay.events, {}, [](const TimedEvent& event) {
    const auto* change = std::get_if<event::ObjectChanged>(&event.happened);
    const bool makes_runner =
        change != nullptr && change->before == nullptr && names::IsRunnerResource(change->resource);
    return std::pair(event.time, !makes_runner);
  });
  return std::move(replay.events);
}

sim::Coverage CoverageAt(const ClusterDump& dump, Time taken) {
  sim::Coverage coverage = dump.coverage;
  coverage.taken = taken;
  for (const auto& [key, log] : dump.logs) {
    coverage.has_controller_log |= log.of_controller;
    const kube::Object* pod = dump.Find(kube::kPods, key);
    if (pod != nullptr && scaleset::Pod(*pod).HasStopped()) coverage.complete_logs.insert(key);
  }
  return coverage;
}

std::vector<reports::Finding> Redacted(std::vector<reports::Finding> findings) {
  for (reports::Finding& finding : findings) {
    for (reports::Cause& cause : finding.causes) cause.evidence = sim::Redact(cause.evidence);
  }
  return findings;
}

// What will be a finding once every threshold has passed, if nothing changes.
std::vector<reports::Finding> TooNew(const sim::Diagnosis& diagnosis,
                                     const DiagnoseOptions& options,
                                     const std::vector<reports::Finding>& findings) {
  const sim::Thresholds& limits = options.thresholds;
  const Duration wait = std::max({limits.stuck_finalizer, limits.job_waiting, limits.dead_slot});
  std::set<std::pair<std::string, std::string>> known;
  for (const reports::Finding& finding : findings) known.emplace(finding.id, finding.object);
  std::vector<reports::Finding> too_new;
  for (reports::Finding& later : Redacted(diagnosis.Findings(options.now + wait))) {
    const auto has_same_remedy = [&](const reports::Finding& finding) {
      return finding.id == later.id && finding.remedy == later.remedy;
    };
    if (known.contains({later.id, later.object}) || std::ranges::any_of(findings, has_same_remedy))
      continue;
    if (Json* seconds = later.symptom.evidence.Find("seconds"))
      *seconds = std::max<std::int64_t>(0, AsInt(*seconds) - wait / 1s);
    too_new.push_back(std::move(later));
  }
  return too_new;
}

void AddWhatWasRead(const ClusterDump& dump, reports::DumpReport& report) {
  for (const auto& [kind, objects] : dump.objects) {
    report.objects += std::ssize(objects);
    for (const auto& [key, object] : objects)
      report.has_legacy |= names::IsLegacyApi(object.api_version());
  }
  for (const auto& [key, pod] : dump.Of(kube::kPods))
    report.has_legacy |= IsController(pod) && !names::RunsController(pod.spec());
  for (const auto& [pod, log] : dump.logs) report.logs.push_back(pod.ToString());
  std::vector<kube::Object> controllers = ControllersOf(dump, kube::kDeployments);
  if (controllers.empty()) controllers = ControllersOf(dump, kube::kPods);
  for (const kube::Object& controller : controllers)
    report.controllers.push_back({controller.key().ToString(), VersionOf(controller)});
  std::map<kube::Key, std::int64_t> runners;
  for (const auto& [key, runner] : dump.Of(names::kRunners))
    ++runners[scaleset::ScaleSetKeyOf(runner)];
  for (const auto& [key, scale_set] : dump.Of(names::kScaleSets)) {
    report.scale_sets.push_back({key.ToString(), scale_set.label(names::kVersionLabel)});
    if (dump.coverage.Lists(names::kRunners, key.ns))
      report.scale_sets.back().runners = runners[key];
  }
  for (const kube::Object& binding : BindingsWithoutScaleSet(dump)) {
    if (!ControllerRefusing(dump, binding))
      report.releases_without_scale_set.push_back(scaleset::ScaleSetKeyOf(binding).ToString());
  }
}

void AddUnsettledRunnerSets(const ClusterDump& dump, const sim::Coverage& coverage,
                            reports::DumpReport& report) {
  const std::map<kube::Key, RunnerTally> tallies = TallyRunners(dump, *coverage.taken);
  for (const auto& [key, tally] : tallies) {
    const std::int64_t wanted = scaleset::RunnerSet(*dump.Find(names::kRunnerSets, key)).replicas();
    if (!coverage.Lists(names::kRunners, key.ns)) continue;
    if (tally.IsChurning() && wanted > 0) {
      report.churning[key.ToString()] = std::ssize(tally.gone);
    } else if (tally.present < wanted && !coverage.has_controller_log) {
      report.short_of_runners.push_back({key.ToString(), tally.present, wanted});
    }
  }
}

void AddWhatIsLacking(const ClusterDump& dump, const sim::Coverage& coverage,
                      reports::DumpReport& report) {
  const std::set<std::string> of_controller = ControllerNamespaces(dump);
  const std::set<std::string> of_scale_sets = ScaleSetNamespaces(dump);
  for (const auto& [resource, place, may_be_empty] : WantedKinds()) {
    if (coverage.Lists(*resource)) continue;
    if (!coverage.namespaces_by_kind.contains(resource->kind)) {
      report.lacks.kinds.push_back({resource->plural});
      continue;
    }
    std::set<std::string> wanted;
    if (place != Place::kScaleSetNamespace) wanted = of_controller;
    if (place != Place::kControllerNamespace)
      wanted.insert(of_scale_sets.begin(), of_scale_sets.end());
    for (const std::string& ns : wanted) {
      if (!coverage.Lists(*resource, ns)) report.lacks.kinds.push_back({resource->plural, ns});
    }
  }
  report.lacks.controller_namespace = of_controller.empty() && !coverage.Lists(kube::kPods);
  report.lacks.controller_log = !coverage.has_controller_log;
  for (const auto& [key, listener] : dump.Of(names::kListeners)) {
    if (!dump.logs.contains(key)) report.lacks.listener_logs.push_back(key.ToString());
  }
  report.kubectl_errors = dump.kubectl_errors;
  report.unattributed_logs = dump.unattributed_logs;
}

}  // namespace

reports::DumpReport Diagnose(const ClusterDump& dump, const DiagnoseOptions& options) {
  const Time taken = options.taken_now ? options.now : dump.newest;
  const sim::Coverage coverage = CoverageAt(dump, taken);
  ReplayClock clock;
  Trace trace(clock);
  const sim::State state(trace);
  const sim::Diagnosis diagnosis(trace, state, options.thresholds, coverage);
  for (const TimedEvent& event : HistoryOf(dump, taken)) {
    clock.Step(event.time);
    trace.Emit(event.happened);
  }
  reports::DumpReport report{
      .now = options.now, .newest = dump.newest, .now_was_given = options.taken_now};
  report.findings = Redacted(diagnosis.Findings(options.now));
  report.too_new = TooNew(diagnosis, options, report.findings);
  AddWhatWasRead(dump, report);
  if (report.findings.empty()) AddUnsettledRunnerSets(dump, coverage, report);
  AddWhatIsLacking(dump, coverage, report);
  return report;
}

}  // namespace arcsim::dump
