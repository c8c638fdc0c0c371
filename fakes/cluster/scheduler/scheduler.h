#pragma once

#include <functional>
#include <map>
#include <string>

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/scheduler/fit.h"

namespace arcsim::cluster {

// Binds each pod to the emptiest node that it fits. Pods that fit nowhere wait, grouped by their
// shape, so that room which comes free is offered once per shape and not once per pod.
class Scheduler {
 public:
  // Pods of one shape that fit nowhere.
  struct Backlog {
    Demand demand;
    std::string explanation;
    // By order of arrival.
    std::map<std::uint64_t, Pod> pods;
  };

  Scheduler(ControlPlane& plane, Delay delay);

  const std::map<std::string, Backlog>& backlogs() const { return backlogs_; }
  // The handlers are told of a pod that fits nowhere, and of a node that has gained or lost a pod.
  void OnUnschedulable(std::function<void()> handler) { on_unschedulable_ = std::move(handler); }
  void OnRoomChange(std::function<void(const Room&)> handler) { on_room_ = std::move(handler); }

 private:
  struct Claim {
    std::string node;
    Amounts requests;
  };
  struct Waiting {
    std::string shape;
    std::uint64_t arrival = 0;
  };

  void ObservePod(const kube::Change& change);
  void ObserveNode(const kube::Change& change);
  void Place(const Pod& pod);
  Room* FindRoom(const Demand& demand);
  void Offer(Room& room);
  void Assign(const Pod& pod, const std::string& node, Amounts requests);
  void Take(const std::string& uid, Claim claim);
  void Release(const std::string& uid);
  void Withdraw(const std::string& uid);
  std::string Explain(const Demand& demand) const;
  void ExplainAgain();

  Task<> Bind(Pod pod, std::string node);
  Task<> ReportUnschedulable(kube::Key key);

  Clock& clock_;
  kube::Informer& pods_;
  Actor actor_;
  Delay delay_;
  Random random_;
  std::function<void()> on_unschedulable_;
  std::function<void(const Room&)> on_room_;

  std::map<std::string, Room> rooms_;
  // What is taken on nodes that do not exist.
  std::map<std::string, Amounts> stranded_;
  // The node after which the next search starts.
  std::string cursor_;
  std::map<std::string, Backlog> backlogs_;
  // These two are by the pod's UID.
  std::map<std::string, Claim> claims_;
  std::map<std::string, Waiting> waiting_;
  std::uint64_t arrivals_ = 0;
  Timer reminder_;
  TaskGroup tasks_;
};

}  // namespace arcsim::cluster
