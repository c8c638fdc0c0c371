#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "controller/scaleset/views/views.h"
#include "core/base/text.h"
#include "sim/dump/arc_objects.h"
#include "sim/dump/replay/replay.h"
#include "sim/dump/runner_tally.h"
#include "sim/findings/error_history.h"

namespace arcsim::dump {
namespace {

// A pod that has gone, as Events and its runner's status remember it.
struct EarlierPod {
  Time first_seen = Time::max();
  Time last_seen;
  // The kubelet stopped it, so it was deleted while it ran.
  bool was_stopped = false;
  bool has_run = false;
  // Why Kubernetes failed it, if it did.
  std::string reason;
  std::string message;

  void SeenAt(Time time) {
    first_seen = std::min(first_seen, time);
    last_seen = std::max(last_seen, time);
  }
};

// By name, and then by uid.
using EarlierPods = std::map<kube::Key, std::map<std::string, EarlierPod>>;

void AddPodsOfEvents(const Replay& replay, EarlierPods& pods) {
  for (const auto& [name, event] : replay.dump.Of(kube::kEvents)) {
    const Json& about = At(event.json(), "involvedObject");
    const kube::Key key{Text(about, "namespace"), Text(about, "name")};
    if (Text(about, "kind") != kube::kPods.kind || !Has(about, "uid")) continue;
    const kube::Object* present = replay.dump.Find(kube::kPods, key);
    if (present != nullptr && present->uid() == Text(about, "uid")) continue;
    if (!names::IsListenerPodName(key.name) && RunnerSetFor(replay.dump, key.name) == nullptr)
      continue;
    EarlierPod& pod = pods[key][Text(about, "uid")];
    pod.SeenAt(TimeIn(At(event.json(), "lastTimestamp"), replay.taken));
    const std::string& reason = Text(event.json(), "reason");
    pod.has_run |= reason == "Started";
    pod.was_stopped |= reason == "Killing";
    if (reason == "Evicted" || reason.starts_with("OutOf")) {
      pod.reason = reason;
      pod.message = Text(event.json(), "message");
    }
  }
}

void AddPodsOfRunnerStatuses(const Replay& replay, EarlierPods& pods) {
  for (const auto& [key, object] : replay.dump.Of(names::kRunners)) {
    const scaleset::Runner runner(object);
    const kube::Object* present = replay.dump.Find(kube::kPods, key);
    for (const auto& [uid, when] : Entries(runner.status(), "failures")) {
      if (present != nullptr && present->uid() == uid) continue;
      EarlierPod& pod = pods[key][std::string(uid)];
      // Before 0.12.0, a failure is `true` and has no time.
      if (when.is_string() || pod.last_seen == Time()) pod.SeenAt(TimeIn(when, runner.created()));
      pod.has_run = true;
      pod.was_stopped = false;
      // The status has the reason of the last pod, until ARC gives the runner up.
      if (pod.reason.empty() && runner.last_failure() == ParseTime(AsText(when)) &&
          !runner.IsDone() && !runner.reason().empty()) {
        pod.reason = runner.reason();
        pod.message = runner.message();
      }
    }
  }
}

// ARC replaces these pods so fast that their log is seldom of the very pod that the dump has. So
// the error that the log ends with is taken for how they end.
void ReplayLastError(Replay& replay, Time time, const kube::Key& pod) {
  const PodLog* log = sim::FindIn(replay.dump.logs, pod);
  if (log == nullptr || !log->ends_in_error) return;
  replay.Add(time,
             event::LogLine{pod.ns, pod.name, "", LogLevel::kError, log->errors.back().message});
}

void ReplayEarlierPod(Replay& replay, const kube::Key& key, const EarlierPod& pod,
                      bool with_error) {
  const kube::Resource& owner =
      names::IsListenerPodName(key.name) ? names::kListeners : names::kRunners;
  const Json reference = {{"kind", owner.kind}, {"name", key.name}, {"controller", true}};
  SharedJson object = Placeholder(kube::kPods, key,
                                  {{"creationTimestamp", FormatTime(pod.first_seen)},
                                   {"ownerReferences", Json::array({reference})}});
  replay.Change(pod.first_seen, nullptr, object);
  if (!pod.reason.empty()) {
    Json failed = *object;
    failed["status"] = {{"reason", pod.reason}, {"message", pod.message}};
    const SharedJson before = std::exchange(object, Share(std::move(failed)));
    replay.Change(pod.last_seen, before, object);
  } else if (pod.has_run && !pod.was_stopped) {
    if (with_error) ReplayLastError(replay, pod.last_seen, key);
    replay.Add(pod.last_seen,
               event::Container{.ns = key.ns, .pod = key.name, .exit_code = sim::kUnknownExitCode});
  }
  replay.Change(pod.last_seen, object, nullptr);
}

// In order, and with times that do not overlap and are within the life of their runner.
std::vector<EarlierPod> InOrder(const ClusterDump& dump, const kube::Key& key,
                                const std::map<std::string, EarlierPod>& by_uid) {
  std::vector<EarlierPod> pods;
  pods.reserve(by_uid.size());
  for (const auto& [uid, pod] : by_uid) pods.push_back(pod);
  std::ranges::stable_sort(pods, {}, &EarlierPod::first_seen);
  const kube::Object* present = dump.Find(kube::kPods, key);
  Time next = present != nullptr ? present->created() : Time::max();
  // The dump lists Events after pods, so it may have some of a later pod.
  std::erase_if(pods, [&](const EarlierPod& pod) { return pod.first_seen > next; });
  for (EarlierPod& pod : pods | std::views::reverse) {
    pod.last_seen = std::min(pod.last_seen, next);
    next = pod.first_seen;
  }
  return pods;
}

// Whether these pods were of an earlier AutoscalingListener, whose successor has not failed.
bool WasReplacedAndRuns(const Replay& replay, const kube::Key& key,
                        const std::vector<EarlierPod>& pods) {
  constexpr Duration kLongerThanAFailingRun = 10s;
  const kube::Object* listener = replay.dump.Find(names::kListeners, key);
  const kube::Object* pod = replay.dump.Find(kube::kPods, key);
  if (listener == nullptr || pod == nullptr || pods.empty() ||
      pods.back().first_seen > listener->created())
    return false;
  const Json& started =
      At(scaleset::Pod(*pod).StatusOf(names::kListenerContainer), "state", "running", "startedAt");
  return replay.taken - TimeIn(started, replay.taken) > kLongerThanAFailingRun;
}

// Each change to a scale set stops its listener, which is no restart.
void DropListenersReplacedByUpdates(const ClusterDump& dump, std::vector<EarlierPod>& pods) {
  std::int64_t updates = 0;
  for (const auto& [key, scale_set] : dump.Of(names::kScaleSets))
    updates = std::max(updates, scaleset::ScaleSet(scale_set).generation());
  const auto was_deleted = [](const EarlierPod& pod) {
    return pod.reason.empty() && (pod.was_stopped || !pod.has_run);
  };
  if (std::ranges::count_if(pods, was_deleted) <= updates) std::erase_if(pods, was_deleted);
}

// `run` is the `terminated` of a container's status.
void ReplayExit(Replay& replay, const kube::Object& pod, const std::string& container,
                const Json& run) {
  // The time is cut to the second, and the run's last log line must come before it.
  const Time time = std::max(pod.created(), TimeIn(At(run, "finishedAt"), pod.created())) + 999ms;
  // Only terminationMessagePolicy FallbackToLogsOnError, or the runtime itself, fills this in.
  if (const Strings lines = Split(Trim(Text(run, "message")), '\n'); !lines.empty()) {
    replay.Add(time, event::LogLine{pod.ns(), pod.name(), container, LogLevel::kError,
                                    sim::ParseLogLine(lines.back()).message});
  } else if (!IsController(pod)) {
    ReplayLastError(replay, time, pod.key());
  }
  replay.Add(time, event::Container{.ns = pod.ns(),
                                    .pod = pod.name(),
                                    .container = container,
                                    .exit_code = static_cast<int>(Int(run, "exitCode"))});
  if (Text(run, "reason") != "OOMKilled" || pod.IsBeingDeleted()) return;
  Json killed = pod.json();
  const Json status = {{"name", container}, {"state", {{"terminated", run}}}};
  killed["status"]["containerStatuses"] = Json::array({status});
  const SharedJson meanwhile = Share(std::move(killed));
  replay.Change(time, pod.shared(), meanwhile);
  replay.Change(time, meanwhile, pod.shared());
}

}  // namespace

void ReplayEarlierPods(Replay& replay) {
  EarlierPods earlier;
  AddPodsOfEvents(replay, earlier);
  AddPodsOfRunnerStatuses(replay, earlier);
  for (const auto& [key, by_uid] : earlier) {
    std::vector<EarlierPod> pods = InOrder(replay.dump, key, by_uid);
    const kube::Object* runner = replay.dump.Find(names::kRunners, key);
    SharedJson gone_runner;
    if (names::IsListenerPodName(key.name)) {
      if (WasReplacedAndRuns(replay, key, pods)) continue;
      DropListenersReplacedByUpdates(replay.dump, pods);
    } else if (runner == nullptr) {
      // ARC gives a runner another pod only after a failure. The last may well have run a job.
      if (pods.size() < 2) continue;
      pods.back().was_stopped = true;
      gone_runner = Placeholder(names::kRunners, key);
      replay.Change(pods.front().first_seen, nullptr, gone_runner);
    } else if (scaleset::Runner(*runner).failure_count() == 0) {
      continue;
    }
    for (std::size_t i = 0; i < pods.size(); ++i)
      ReplayEarlierPod(replay, key, pods[i], i + 2 >= pods.size());
    if (gone_runner != nullptr) replay.Change(pods.back().last_seen, gone_runner, nullptr);
  }
}

// Events do not say how a runner that has gone ended. But GitHub's image has no entry point, so
// without a command it can only have exited at once.
void ReplayRunnersWithoutCommand(Replay& replay) {
  const std::string_view repository =
      names::kRunnerImage.substr(0, names::kRunnerImage.find(':') + 1);
  for (const auto& [key, tally] : TallyRunners(replay.dump, replay.taken)) {
    const scaleset::RunnerSet set(*replay.dump.Find(names::kRunnerSets, key));
    const Json& container =
        FindItem(At(set.runner_spec(), "spec", "containers"), "name", names::kRunnerContainer);
    if (!tally.IsChurning() || set.replicas() == 0 || Has(container, "command") ||
        Has(container, "args") || !Text(container, "image").starts_with(repository))
      continue;
    for (const auto& [name, started] : tally.gone) {
      const SharedJson runner = Placeholder(names::kRunners, {key.ns, name});
      const SharedJson pod =
          Placeholder(kube::kPods, {key.ns, name}, {{"creationTimestamp", FormatTime(started)}});
      replay.Change(started, nullptr, runner);
      replay.Change(started, nullptr, pod);
      replay.Add(
          started,
          event::Container{
              .ns = key.ns, .pod = name, .container = Text(container, "name"), .exit_code = 0});
      replay.Change(started, pod, nullptr);
      replay.Change(started, runner, nullptr);
    }
  }
}

void ReplayContainers(Replay& replay) {
  for (const auto& [key, pod] : replay.dump.Of(kube::kPods)) {
    if (!BelongsToArc(pod)) continue;
    for (const char* list : {"initContainerStatuses", "containerStatuses"}) {
      for (const Json& status : Items(pod.status(), list)) {
        const Json& state = At(status, "state");
        const Json& run = Has(state, "terminated") ? At(state, "terminated")
                                                   : At(status, "lastState", "terminated");
        if (!run.is_null()) ReplayExit(replay, pod, Text(status, "name"), run);
      }
    }
  }
}

}  // namespace arcsim::dump
