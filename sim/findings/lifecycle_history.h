#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "core/base/text_index.h"
#include "core/kube/key_index.h"
#include "sim/findings/error_history.h"

namespace arcsim::sim {

// How a pod, or one run of its container, ended.
struct Termination {
  enum class Kind {
    kContainerExited,
    kInitContainerExited,
    kPodFailed,  // Kubernetes failed the whole pod, as in an eviction.
    kDeleted,    // The pod was deleted while nothing was wrong with it.
  };

  Time time;
  Kind kind;
  kube::Key pod;
  // For an exit.
  std::string container;
  std::optional<int> exit_code;
  // It is a runner's container with no command, which ended before it was ever online.
  bool lacks_command = false;
  // For a failed pod, from its status. An exit has a reason only if that is OOMKilled.
  std::string reason;
  std::string message;
  // For a deletion: who deleted the pod or, if `owner_kind` is set, its owner.
  std::string user;
  std::string owner_kind;
  // The last that the pod logged.
  std::shared_ptr<const RepeatedError> error;
  // How many have ended in a row, each within kMaxNormalDelay of the last, and when the first did.
  int streak = 1;
  Time streak_began;
};

// What has happened to pods, runners and scale sets that their present state no longer shows.
class LifecycleHistory {
 public:
  // Of an EphemeralRunner or a legacy Runner.
  struct RunnerHistory {
    KindAndKey object;
    std::optional<event::Runner> registration;
    bool was_online = false;
    // The last job that it started, and the uid of the pod that it then had.
    std::int64_t job = 0;
    std::string job_pod;
  };
  struct Deletion {
    kube::Object object;
    std::string user;
  };

  LifecycleHistory(const State& state, const ErrorHistory& errors)
      : state_(state), errors_(errors) {}

  // The state and the errors already include the event.
  void Observe(Time now, const event::Any& happened);

  // Each of these is null if there is none.
  const RunnerHistory* RunnerNamed(const std::string& name) const;
  // Of the latest pod of this name to have ended.
  const Termination* LastTermination(const kube::Key& pod) const;
  // The same, of the pods that did not end by their own error or choice: those that crashed, were
  // failed by Kubernetes or were deleted.
  const Termination* LastInterruption(const kube::Key& pod) const;
  // The labels beside its name that ARC sent as GitHub created this scale set.
  const Strings* LabelsSentFor(std::int64_t scale_set) const {
    return FindIn(labels_sent_, scale_set);
  }
  // The latest pod in this runner's set to fail before taking a job, unless one of the set's
  // runners has come online since.
  const Termination* FailedStart(const std::string& runner) const;

  // The same failures, by the prefix that the names of a set's runners share.
  const std::map<std::string, Termination>& failed_starts() const { return failed_starts_; }
  // Who deleted each scale set and listener that has not been created again.
  const std::map<KindAndKey, Deletion>& deletions() const { return deletions_; }

 private:
  struct PodHistory {
    std::optional<Termination> termination;
    // It is set only once `termination` has been replaced by a later one.
    std::shared_ptr<const Termination> interruption;
    // What has ended in the present pod: a container's name, or "" for the pod as a whole.
    std::optional<std::string> ended;
  };

  void Note(const event::Runner& registration);
  void Note(const event::Job& job);
  void Note(const event::ScaleSet& registration);
  void Note(Time now, const event::Container& container);
  void NotePod(Time now, const event::ObjectChanged& change);
  void NoteOwner(const event::ObjectChanged& change);
  void NoteTermination(const kube::Object& pod, Termination termination);

  const State& state_;
  const ErrorHistory& errors_;
  kube::KeyIndex<PodHistory> pods_;
  // GitHub knows a runner by its name alone.
  TextIndex<RunnerHistory, SharedText> runners_;
  std::map<std::string, Termination> failed_starts_;
  std::map<KindAndKey, Deletion> deletions_;
  std::map<std::int64_t, Strings> labels_sent_;
  // By a name on GitHub: the scale sets that have at some time waited to be registered under it.
  std::map<std::string, std::set<kube::Key>> scale_sets_named_;
};

// Whether this change is the request to delete an object, whether or not it went at once.
bool BeginsDeletion(const event::ObjectChanged& change);

}  // namespace arcsim::sim
