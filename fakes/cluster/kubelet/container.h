#pragma once

#include <memory>
#include <optional>
#include <string>

#include "fakes/cluster/kubelet/execution.h"
#include "fakes/cluster/kubelet/output.h"

namespace arcsim::cluster {

// One container of a pod, through all its restarts. Each change marks the pod's status as dirty.
class Container {
 public:
  enum class Role { kInit, kSidecar, kMain };
  static constexpr int kKilled = 137;

  // `spec` must outlive it.
  Container(Sandbox& sandbox, const Json& spec, Role role);

  // Starts it, and again for as long as the restart policy says. Cancelling this leaves it as it
  // is.
  Task<> Supervise();

  // These do nothing unless it is running.
  void Interrupt();
  // `reason` is for its status, if that is not the usual one for the exit code.
  void Kill(int exit_code = kKilled, std::string reason = "");
  // Returns false if it already hangs.
  bool Hang();

  const std::string& name() const { return Text(spec_, "name"); }
  Role role() const { return role_; }
  bool has_run() const { return run_ != nullptr; }
  bool running() const { return has_run() && !run_->exit_code; }
  bool succeeded() const { return has_run() && run_->exit_code == 0; }
  // It has ended, and its policy does not start it again.
  bool done() const;
  bool ready() const;
  // Gives what is set when it ends, or null if it is not running.
  std::shared_ptr<Latch> End();
  // Whether what comes after this init container may start.
  bool initialized() const { return role_ == Role::kSidecar ? has_started_ : succeeded(); }

  // Its entry in the pod's status. `abandoned` says that it will never start, or not again.
  Json Report(bool abandoned) const;
  Response ReadLog(const Params& query);

 private:
  struct Run {
    std::string id;
    Time began;
    Time ended;
    std::optional<int> exit_code;
    std::string reason;
    // It is made when someone first asks for it.
    std::shared_ptr<Latch> end;
    // Whether its startup and readiness probes have passed.
    bool started = false;
    bool ready = false;
    std::unique_ptr<Output> output;

    Json State() const;
  };

  Task<> RefuseInvalidImage();
  Task<> PullImage();
  Task<Launch> Configure();
  void Start(Launch launch);
  Task<> PassProbes();
  void Write(LogLevel level, std::string message);
  void Finish(int exit_code);
  void SetWaiting(std::string reason, std::string message);
  EventDetails ContainerEvent(std::string reason, std::string message) const;
  void RecordNormal(std::string reason, std::string message) const;
  void RecordWarning(std::string reason, std::string message) const;
  void EmitContainerEvent(std::optional<int> exit_code) const;

  Sandbox& sandbox_;
  KubeletDeps& deps_;
  const Json& spec_;
  Role role_;
  // Why it is not running, if it is going to.
  std::string waiting_reason_;
  std::string waiting_message_;
  std::int64_t restarts_ = 0;
  bool has_started_ = false;
  // A container with no program can hang too: it then outlasts its grace period.
  bool hung_ = false;
  std::unique_ptr<Run> run_;
  std::unique_ptr<Run> previous_;
  std::unique_ptr<Execution> execution_;
  Timer signal_;
};

}  // namespace arcsim::cluster
