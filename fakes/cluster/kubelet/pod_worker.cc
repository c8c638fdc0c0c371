#include "fakes/cluster/kubelet/pod_worker.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/runtime/await.h"
#include "fakes/cluster/kubelet/volumes.h"

namespace arcsim::cluster {
namespace {

// The kubelet gives a container this long to stop, however short the grace period.
constexpr Duration kShortestGrace = 2s;
constexpr std::int64_t kUsualPodCapacity = 110;

PodFailure OutOf(std::string_view resource, std::int64_t requested, std::int64_t used,
                 std::int64_t capacity) {
  return {fmt::format("OutOf{}", resource),
          fmt::format("Pod was rejected: Node didn't have enough resource: {}, requested: {}, "
                      "used: {}, capacity: {}",
                      resource, requested, used, capacity),
          true};
}

}  // namespace

PodWorker::PodWorker(Machine& machine, const Pod& pod)
    : machine_(machine),
      clock_(machine.deps.clock),
      spec_(pod.spec()),
      sandbox_{machine, pod, Signal(clock_)},
      progress_{.arrived = clock_.Now()},
      stop_(clock_),
      supervisors_(clock_),
      reporter_(clock_),
      life_(clock_) {
  if (std::optional<PodFailure> refusal = Admit()) {
    Fail(std::move(*refusal));
  } else {
    using enum Container::Role;
    for (const Json& spec : Items(spec_, "initContainers")) {
      progress_.containers.emplace_back(sandbox_, spec, IsSidecar(spec) ? kSidecar : kInit);
    }
    for (const Json& spec : Items(spec_, "containers")) {
      progress_.containers.emplace_back(sandbox_, spec, kMain);
    }
    ArmDeadline();
    reporter_.Spawn(ReportChanges());
  }
  Update(pod);
  life_.Spawn(Run());
}

PodWorker::~PodWorker() {
  ReleaseResources();
  machine_.deps.network.ReturnAddress(sandbox_.ip);
}

std::optional<PodFailure> PodWorker::Admit() {
  NodeInfo& node_info = machine_.node_info;
  if (machine_.deps.rejects && machine_.deps.rejects(sandbox_.pod)) {
    const std::int64_t limit = AmountOf(node_info.allocatable(), "pods");
    const std::int64_t capacity = limit > 0 ? limit : kUsualPodCapacity;
    return OutOf("pods", 1, capacity, capacity);
  }
  Amounts requests = sandbox_.pod.Requests();
  Strings lacking = node_info.InsufficientResources(requests);
  // The kubelet leaves an extended resource that its node does not have to whatever placed the pod.
  std::erase_if(lacking, [&](const auto& name) { return !node_info.allocatable().contains(name); });
  if (!lacking.empty()) {
    const std::string& name = lacking.front();
    return OutOf(name, AmountOf(requests, name), AmountOf(node_info.used(), name),
                 AmountOf(node_info.allocatable(), name));
  }
  requests_ = std::move(requests);
  node_info.Take(requests_);
  return std::nullopt;
}

void PodWorker::ReleaseResources() {
  machine_.node_info.Free(std::exchange(requests_, {}));
  if (machine_.deps.attachments) machine_.deps.attachments->Detach(sandbox_.pod);
}

bool PodWorker::MayStartContainers() const {
  return Text(spec_, "restartPolicy") != "Never" ||
         std::ranges::any_of(progress_.containers, [](const Container& container) {
           return !container.has_run() || container.role() == Container::Role::kSidecar;
         });
}

void PodWorker::Update(const Pod& pod) {
  const Pod before = std::exchange(sandbox_.pod, pod);
  if (At(before.spec(), "activeDeadlineSeconds") != At(pod.spec(), "activeDeadlineSeconds")) {
    ArmDeadline();
  }
  if (pod.IsBeingDeleted()) LimitGrace(SecondsOf(At(pod.metadata(), "deletionGracePeriodSeconds")));
  if (!pod.IsActive()) stop_.Set();
  sandbox_.dirty |= Has(pod.spec(), "readinessGates") && before.status() != pod.status();
  sandbox_.changed.NotifyAll();
}

void PodWorker::ArmDeadline() {
  const Json& seconds = At(sandbox_.pod.spec(), "activeDeadlineSeconds");
  if (seconds.is_null()) return;
  deadline_ = clock_.At(progress_.arrived + SecondsOf(seconds), [this] {
    if (!IsLive()) return;
    Fail({"DeadlineExceeded", "Pod was active on the node longer than the specified deadline"});
  });
}

void PodWorker::LimitGrace(Duration grace) {
  kill_at_ = std::min(kill_at_, clock_.Now() + std::max(grace, kShortestGrace));
}

void PodWorker::Fail(PodFailure failure) {
  const EventDetails details{failure.reason, failure.message};
  if (failure.abrupt) {
    machine_.kubelet.RecordWarning(sandbox_.pod, details);
    reporter_.CancelAll();
  } else {
    machine_.kubelet.RecordNormal(sandbox_.pod, details);
  }
  progress_.failure = std::move(failure);
  stop_.Set();
}

void PodWorker::Abandon() {
  reporter_.CancelAll();
  ReleaseResources();
  LimitGrace(kShortestGrace);
  stop_.Set();
  sandbox_.changed.NotifyAll();
}

bool PodWorker::HasRunningContainers() const {
  return std::ranges::any_of(progress_.containers, &Container::running);
}

Task<> PodWorker::ContainersStopped() {
  while (HasRunningContainers()) co_await sandbox_.changed.Wait();
}

void PodWorker::Destroy() {
  life_.CancelAll();
  reporter_.CancelAll();
  supervisors_.CancelAll();
  stop_.Set();
  for (Container& container : progress_.containers) container.Kill();
}

Container* PodWorker::FirstRunningContainer() {
  const auto first =
      std::ranges::find(progress_.containers, Container::Role::kMain, &Container::role);
  return IsLive() && first != progress_.containers.end() && first->running() ? &*first : nullptr;
}

bool PodWorker::Evict() {
  // The kubelet sees its own status write a moment after everyone else can read it.
  const bool running = sandbox_.pod.phase() == "Running" || FirstRunningContainer() != nullptr;
  if (!IsLive() || !running) return false;
  supervisors_.CancelAll();
  for (Container& container : progress_.containers) container.Kill();
  Fail({"Evicted", "The node was low on resource: memory.", true});
  return true;
}

bool PodWorker::Crash(int exit_code, std::string_view container, std::string reason) {
  const auto named = std::ranges::find(progress_.containers, container, &Container::name);
  Container* victim = container.empty() ? FirstRunningContainer() : nullptr;
  if (IsLive() && named != progress_.containers.end() && named->running()) victim = &*named;
  if (victim != nullptr) victim->Kill(exit_code, std::move(reason));
  return victim != nullptr;
}

bool PodWorker::Hang() {
  if (FirstRunningContainer() == nullptr) return false;
  bool struck = false;
  for (Container& container : progress_.containers) struck |= container.Hang();
  return struck;
}

std::shared_ptr<Latch> PodWorker::ContainerEnd(std::string_view container) {
  const auto named = std::ranges::find(progress_.containers, container, &Container::name);
  return named != progress_.containers.end() ? named->End() : nullptr;
}

Response PodWorker::ReadLog(const Params& query) {
  const Json::array_t& main = Items(spec_, "containers");
  std::string wanted = query.Get("container");
  if (wanted.empty() && main.size() == 1) wanted = Text(main.front(), "name");
  Strings names;
  for (Container& container : progress_.containers) {
    if (container.name() == wanted) return container.ReadLog(query);
    names.push_back(container.name());
  }
  return kube::ToResponse(kube::BadRequest(
      wanted.empty()
          ? fmt::format("a container name must be specified for pod {}, choose one of: [{}]",
                        sandbox_.pod.name(), Join(names, " "))
          : fmt::format("container {} is not valid for pod {}", wanted, sandbox_.pod.name())));
}

Task<> PodWorker::Run() {
  co_await Unless(stop_, RunContainers());
  stop_.Set();
  supervisors_.CancelAll();
  // A pod that is being deleted gets no more status updates until its final one.
  const bool deleted = sandbox_.pod.IsBeingDeleted();
  const bool orderly = !progress_.failure || !progress_.failure->abrupt;
  if (deleted) reporter_.CancelAll();
  if (orderly) co_await StopContainers();
  if (orderly && !deleted) co_await machine_.Pause(&Timings::termination);
  reporter_.CancelAll();
  ReleaseResources();
  sandbox_.volumes.clear();
  progress_.finished = true;
  if (!sandbox_.pod.IsFinished()) co_await Report();
  // Its volumes are released before it is removed, so controllers do get to see how it ended.
  if (orderly && deleted) co_await machine_.Pause(&Timings::termination);

  while (!sandbox_.pod.IsBeingDeleted()) co_await sandbox_.changed.Wait();
  co_await machine_.kubelet.DeleteWithRetries(kube::kPods, sandbox_.pod,
                                              {{"gracePeriodSeconds", 0}});
}

// Returns once the pod has finished.
Task<> PodWorker::RunContainers() {
  co_await MountVolumes(sandbox_);
  sandbox_.ip = machine_.deps.network.TakeAddress();
  for (Container& container : progress_.containers) {
    if (!IsLive()) co_return;
    supervisors_.Spawn(container.Supervise());
    if (container.role() == Container::Role::kMain) continue;
    while (!container.initialized() && !container.done()) co_await sandbox_.changed.Wait();
    if (!container.initialized()) co_return;
  }
  for (const Container& container : progress_.containers) {
    if (container.role() != Container::Role::kMain) continue;
    while (!container.done()) {
      // A program has its own copy of its files, so these are needed only to start one.
      if (!MayStartContainers()) sandbox_.volumes.clear();
      co_await sandbox_.changed.Wait();
    }
  }
}

// Sidecars outlast the others, and stop one by one from the last.
Task<> PodWorker::StopContainers() {
  if (!sandbox_.pod.IsBeingDeleted()) {
    LimitGrace(SecondsOf(At(spec_, "terminationGracePeriodSeconds")));
  }
  for (Container& container : progress_.containers) {
    if (container.role() != Container::Role::kSidecar) container.Interrupt();
  }
  for (Container& container : progress_.containers | std::views::reverse) {
    if (container.role() == Container::Role::kSidecar) container.Interrupt();
    while (container.running() && clock_.Now() < kill_at_) {
      co_await sandbox_.changed.WaitUntil(kill_at_);
    }
    container.Kill();
  }
}

Task<> PodWorker::ReportChanges() {
  while (true) {
    while (!sandbox_.dirty) co_await sandbox_.changed.Wait();
    co_await Report();
  }
}

Task<> PodWorker::Report() {
  while (true) {
    sandbox_.dirty = false;
    const Pod pod = sandbox_.pod;
    const Result<kube::Object> written = co_await machine_.kubelet.ReplaceStatusIfUnchanged(
        kube::kPods, pod, PodStatus(sandbox_, progress_));
    if (written.ok() || written.Is(kube::kNotFound)) co_return;
    // After a conflict, the informer is about to deliver the newer version.
    const Time retry = clock_.Now() + kRetryPeriod;
    while (sandbox_.pod.shared() == pod.shared() && clock_.Now() < retry) {
      co_await sandbox_.changed.WaitUntil(retry);
    }
  }
}

}  // namespace arcsim::cluster
