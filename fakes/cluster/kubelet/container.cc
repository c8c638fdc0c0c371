#include "fakes/cluster/kubelet/container.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/cluster/kubelet/backoff.h"
#include "fakes/cluster/kubelet/environment.h"
#include "fakes/cluster/kubelet/image_rules.h"
#include "fakes/cluster/kubelet/scripts.h"
#include "fakes/cluster/kubelet/volumes.h"

namespace arcsim::cluster {
namespace {

constexpr Duration kFirstContainerBackoff = 10s;
constexpr Duration kLongestContainerBackoff = 5min;
// A container that ran this long starts its backoff afresh.
constexpr Duration kStableRun = 10min;
// About how soon the kubelet looks again at a pod that it could not start.
constexpr Duration kResyncAfterError = 12s;

// In whole seconds, as Go writes it: 40s, 1m20s, 5m0s.
std::string GoSeconds(Duration duration) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(duration).count();
  return seconds < 60 ? fmt::format("{}s", seconds)
                      : fmt::format("{}m{}s", seconds / 60, seconds % 60);
}

Json WaitingState(const std::string& reason, const std::string& message) {
  Json state = Json::object();
  state["waiting"]["reason"] = reason;
  if (!message.empty()) state["waiting"]["message"] = message;
  return state;
}

Json UnknownState() {
  return {{"terminated",
           {{"exitCode", Container::kKilled},
            {"reason", "ContainerStatusUnknown"},
            {"message", "The container could not be located when the pod was terminated"}}}};
}

}  // namespace

Container::Container(Sandbox& sandbox, const Json& spec, Role role)
    : sandbox_(sandbox),
      deps_(sandbox.machine.deps),
      spec_(spec),
      role_(role),
      waiting_reason_(sandbox.pod.init_containers().empty() ? "ContainerCreating"
                                                            : "PodInitializing") {}

Task<> Container::Supervise() {
  co_await RefuseInvalidImage();
  Backoff backoff(kFirstContainerBackoff, kLongestContainerBackoff);
  while (true) {
    co_await PullImage();
    Launch launch = co_await Configure();
    co_await sandbox_.machine.Pause(&Timings::container_start);
    Start(std::move(launch));
    co_await PassProbes();
    while (running()) co_await sandbox_.changed.Wait();
    execution_.reset();
    if (done()) co_return;

    // The first restart, and the first after a stable run, do not wait.
    if (restarts_ == 0 || run_->ended - run_->began >= kStableRun) {
      backoff.Reset();
    } else {
      const Duration wait = backoff.Next();
      const std::string pod = sandbox_.pod.Describe();
      RecordWarning("BackOff",
                    fmt::format("Back-off restarting failed container {} in pod {}", name(), pod));
      SetWaiting("CrashLoopBackOff",
                 fmt::format("back-off {} restarting failed container={} pod={}", GoSeconds(wait),
                             name(), pod));
      co_await deps_.clock.Sleep(wait);
    }
    RefreshVolumes(sandbox_);
  }
}

// It never returns if the image's name is not valid.
Task<> Container::RefuseInvalidImage() {
  const std::string& image = Text(spec_, "image");
  if (sandbox_.machine.images.contains(image)) co_return;
  const Status valid = CheckImageReference(image);
  if (valid.ok()) co_return;
  RecordWarning("InspectFailed", valid.message());
  RecordWarning("Failed", "Error: InvalidImageName");
  SetWaiting("InvalidImageName", valid.message());
  co_await std::suspend_always();
}

Task<> Container::PullImage() {
  Machine& machine = sandbox_.machine;
  const std::string& image = Text(spec_, "image");
  const std::string& policy = Text(spec_, "imagePullPolicy");
  const std::string quoted = Quote(image);
  Backoff backoff(kFirstContainerBackoff, kLongestContainerBackoff);
  while (true) {
    const auto pulled = machine.images.find(image);
    if (policy != "Always" && pulled != machine.images.end() &&
        pulled->second <= deps_.clock.Now()) {
      RecordNormal("Pulled", fmt::format("Container image {} already present on machine", quoted));
      co_return;
    }
    if (policy == "Never") {
      SetWaiting(
          "ErrImageNeverPull",
          fmt::format("Container image {} is not present with pull policy of Never", quoted));
      RecordWarning("ErrImageNeverPull", waiting_message_);
      co_await deps_.clock.Sleep(backoff.Next());
      continue;
    }
    RecordNormal("Pulling", "Pulling image " + quoted);
    if (!deps_.fails_pull || !deps_.fails_pull(image)) break;

    co_await machine.Pause(&Timings::container_start);
    const std::string cause = fmt::format(
        "rpc error: code = NotFound desc = failed to pull and unpack image {0}: failed "
        "to resolve reference {0}: {1}: not found",
        quoted, image);
    RecordWarning("Failed", fmt::format("Failed to pull image {}: {}", quoted, cause));
    RecordWarning("Failed", "Error: ErrImagePull");
    SetWaiting("ErrImagePull", cause);
    const Duration wait = backoff.Next();
    const Duration noticed = std::min(wait / 2, kResyncAfterError);
    co_await deps_.clock.Sleep(noticed);
    RecordNormal("BackOff", "Back-off pulling image " + quoted);
    RecordWarning("Failed", "Error: ImagePullBackOff");
    SetWaiting("ImagePullBackOff",
               fmt::format("Back-off pulling image {}: ErrImagePull: {}", quoted, cause));
    co_await deps_.clock.Sleep(wait - noticed);
  }

  const Time began = deps_.clock.Now();
  const auto [pull, is_first] = machine.images.try_emplace(image, began);
  if (is_first) pull->second += deps_.options.timings.image_pull.Sample(machine.random);
  co_await deps_.clock.SleepUntil(pull->second);
  RecordNormal("Pulled", fmt::format("Successfully pulled image {} in {}", quoted,
                                     GoSeconds(deps_.clock.Now() - began)));
}

Task<Launch> Container::Configure() {
  while (true) {
    Result<Launch> launch = PrepareLaunch(sandbox_, spec_);
    if (launch.ok()) co_return *std::move(launch);
    RecordWarning("Failed", "Error: " + launch.status().message());
    SetWaiting("CreateContainerConfigError", launch.status().message());
    co_await deps_.clock.Sleep(kResyncAfterError);
  }
}

void Container::Start(Launch launch) {
  if (has_run()) ++restarts_;
  previous_ = std::exchange(run_, std::make_unique<Run>());
  run_->id = "containerd://" + sandbox_.machine.random.Hex(64);
  run_->began = deps_.clock.Now();
  if (deps_.options.log_lines > 0) {
    run_->output = std::make_unique<Output>(deps_.clock, deps_.options.log_lines);
  }
  waiting_reason_.clear();
  hung_ = false;
  RecordNormal("Created", "Created container: " + name());
  RecordNormal("Started", "Started container " + name());
  EmitContainerEvent(std::nullopt);
  sandbox_.MarkStatusDirty();

  launch.init = role_ == Role::kInit;
  std::optional<Program> program;
  if (deps_.options.find_program) program = deps_.options.find_program(launch);
  if (program) {
    execution_ = std::make_unique<Execution>(
        sandbox_, std::move(*program), std::move(launch), MountedFiles(sandbox_, spec_),
        Execution::Hooks{std::bind_front(&Container::Write, this),
                         std::bind_front(&Container::Finish, this)});
  } else if (launch.init) {
    Finish(ScriptedExitCode(launch));
  }
}

// Probes are not run: each passes once its initial delay is over.
Task<> Container::PassProbes() {
  // A program that exits as it starts has done so before any probe could pass.
  if (execution_ != nullptr && Has(spec_, "startupProbe")) co_await deps_.clock.Sleep(1ms);
  for (const auto& [probe, passed] :
       {std::pair("startupProbe", &Run::started), std::pair("readinessProbe", &Run::ready)}) {
    const Time due = run_->began + SecondsOf(At(spec_, probe, "initialDelaySeconds"));
    while (running() && deps_.clock.Now() < due) co_await sandbox_.changed.WaitUntil(due);
    if (!running()) co_return;
    (*run_).*passed = true;
    has_started_ = true;
    sandbox_.MarkStatusDirty();
  }
}

void Container::Interrupt() {
  if (!running()) return;
  RecordNormal("Killing", "Stopping container " + name());
  signal_ = deps_.clock.After(PreStopSleep(spec_).value_or(0s), [this] {
    if (execution_ != nullptr) {
      execution_->Interrupt();
    } else if (running() && !hung_) {
      Finish(0);
    }
  });
}

void Container::Kill(int exit_code, std::string reason) {
  if (!running()) return;
  run_->reason = std::move(reason);
  execution_.reset();
  Finish(exit_code);
}

bool Container::Hang() {
  if (!running() || std::exchange(hung_, true)) return false;
  if (execution_ != nullptr) execution_->Hang();
  return true;
}

bool Container::done() const {
  if (!has_run() || running() || role_ == Role::kSidecar) return false;
  const std::string& policy = Text(sandbox_.pod.spec(), "restartPolicy");
  return policy == "Never" || (succeeded() && (policy == "OnFailure" || role_ == Role::kInit));
}

bool Container::ready() const {
  return role_ == Role::kInit ? succeeded() : running() && run_->ready;
}

std::shared_ptr<Latch> Container::End() {
  if (!running()) return nullptr;
  if (run_->end == nullptr) run_->end = std::make_shared<Latch>(deps_.clock);
  return run_->end;
}

Json Container::Run::State() const {
  Json state = Json::object();
  Json& detail = state[exit_code ? "terminated" : "running"];
  detail["startedAt"] = FormatTime(began);
  if (exit_code) {
    detail["finishedAt"] = FormatTime(ended);
    detail["exitCode"] = *exit_code;
    detail["reason"] = !reason.empty() ? reason : *exit_code == 0 ? "Completed" : "Error";
    detail["containerID"] = id;
  }
  return state;
}

Json Container::Report(bool abandoned) const {
  Json status = Json::object();
  status["name"] = name();
  status["image"] = Text(spec_, "image");
  status["imageID"] = has_run() ? Text(spec_, "image") : "";
  status["ready"] = ready();
  status["started"] = running() && run_->started;
  status["restartCount"] = restarts_;
  status["lastState"] = Json::object();
  if (!has_run()) {
    status["state"] = abandoned ? UnknownState() : WaitingState(waiting_reason_, waiting_message_);
    return status;
  }
  status["containerID"] = run_->id;
  const bool waits = !waiting_reason_.empty() && !abandoned;
  status["state"] = waits ? WaitingState(waiting_reason_, waiting_message_) : run_->State();
  if (const Run* last = (waits ? run_ : previous_).get()) status["lastState"] = last->State();
  return status;
}

Response Container::ReadLog(const Params& query) {
  const std::string place =
      fmt::format("container {} in pod {}", Quote(name()), Quote(sandbox_.pod.name()));
  const bool wants_previous = query.Get("previous") == "true";
  const Run* run = (wants_previous && waiting_reason_.empty() ? previous_ : run_).get();
  if (run != nullptr) return run->output->Read(query);
  return kube::ToResponse(
      kube::BadRequest(wants_previous ? "previous terminated " + place + " not found"
                                      : place + " is waiting to start: " + waiting_reason_));
}

void Container::Write(LogLevel level, std::string message) {
  if (run_->output != nullptr) run_->output->Append(fmt::format("{}\t{}", Name(level), message));
  deps_.trace.Emit(
      event::LogLine{sandbox_.pod.ns(), sandbox_.pod.name(), name(), level, std::move(message)});
}

void Container::Finish(int exit_code) {
  run_->exit_code = exit_code;
  run_->ended = deps_.clock.Now();
  if (run_->output != nullptr) run_->output->End();
  if (run_->end != nullptr) run_->end->Set();
  EmitContainerEvent(exit_code);
  sandbox_.MarkStatusDirty();
}

void Container::SetWaiting(std::string reason, std::string message) {
  if (reason == waiting_reason_ && message == waiting_message_) return;
  waiting_reason_ = std::move(reason);
  waiting_message_ = std::move(message);
  sandbox_.MarkStatusDirty();
}

EventDetails Container::ContainerEvent(std::string reason, std::string message) const {
  return {
      std::move(reason), std::move(message),
      fmt::format("spec.{}{{{}}}", role_ == Role::kMain ? "containers" : "initContainers", name())};
}

void Container::RecordNormal(std::string reason, std::string message) const {
  sandbox_.machine.kubelet.RecordNormal(sandbox_.pod,
                                        ContainerEvent(std::move(reason), std::move(message)));
}

void Container::RecordWarning(std::string reason, std::string message) const {
  sandbox_.machine.kubelet.RecordWarning(sandbox_.pod,
                                         ContainerEvent(std::move(reason), std::move(message)));
}

void Container::EmitContainerEvent(std::optional<int> exit_code) const {
  deps_.trace.Emit(event::Container{sandbox_.pod.ns(), sandbox_.pod.name(), name(),
                                    Text(spec_, "image"), exit_code});
}

}  // namespace arcsim::cluster
