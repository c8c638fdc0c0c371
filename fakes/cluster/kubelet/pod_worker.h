#pragma once

#include "fakes/cluster/kubelet/pod_status.h"

namespace arcsim::cluster {

// Takes one pod from its arrival on a node to its removal, and reports its status. Destroying it
// ends the pod's programs without a status update.
class PodWorker {
 public:
  PodWorker(Machine& machine, const Pod& pod);
  PodWorker(const PodWorker&) = delete;
  PodWorker& operator=(const PodWorker&) = delete;
  ~PodWorker();

  void Update(const Pod& pod);
  // The pod is gone from the API, so its containers have only a moment left to stop in.
  void Abandon();
  bool HasRunningContainers() const;
  Task<> ContainersStopped();

  // It has not ended, nor been told to.
  bool IsLive() const { return !stop_.is_set(); }
  // Ends all containers at once. Nothing more is reported.
  void Destroy();
  // These return false, and do nothing, unless the pod is running.
  bool Evict();
  bool Crash(int exit_code, std::string_view container, std::string reason = "");
  bool Hang();

  std::shared_ptr<Latch> ContainerEnd(std::string_view container);
  Response ReadLog(const Params& query);

 private:
  std::optional<PodFailure> Admit();
  void Fail(PodFailure failure);
  void ReleaseResources();
  bool MayStartContainers() const;
  void ArmDeadline();
  void LimitGrace(Duration grace);
  Container* FirstRunningContainer();

  Task<> Run();
  Task<> RunContainers();
  Task<> StopContainers();
  Task<> ReportChanges();
  Task<> Report();

  Machine& machine_;
  Clock& clock_;
  // The pod's spec as it arrived, to which the containers refer.
  const Json spec_;
  Sandbox sandbox_;
  PodProgress progress_;
  // The resources that it has reserved on the node.
  Amounts requests_;
  Latch stop_;
  Time kill_at_ = Time::max();
  Timer deadline_;
  TaskGroup supervisors_;
  TaskGroup reporter_;
  TaskGroup life_;
};

}  // namespace arcsim::cluster
