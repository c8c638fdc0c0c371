#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/findings/evidence.h"

namespace arcsim::sim {

// How a pod, or one run of its container, came to an end.
struct Ending {
  Time time;
  std::string how;  // Such as "its container runner exited with code 1".
  std::optional<int> exit_code;
  std::optional<Trouble> error;  // The last that it logged.
  bool deleted = false;          // While nothing was wrong with it.
  // How many have ended in a row, each soon after the one before, and when the first did.
  int streak = 1;
  Time streak_began;
};

// What has become of pods, runners and scale sets, which their present state no longer shows.
class Lives {
 public:
  // An EphemeralRunner or a legacy Runner.
  struct Runner {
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

  Lives(const State& state, const Evidence& evidence) : state_(state), evidence_(evidence) {}

  // The state and the evidence already include the event.
  void Observe(Time now, const event::Any& happened);

  // Each of these is null if there is none.
  const Runner* RunnerNamed(const std::string& name) const { return FindIn(runners_, name); }
  // Of the latest pod of this name to have ended.
  const Ending* LastEnding(const kube::Key& pod) const;
  // The latest failure of a pod in this runner's set, unless one has come online since.
  const Ending* FailedStart(const std::string& runner) const;

  // The same failures, by the prefix that the names of a set's runners share.
  const std::map<std::string, std::pair<kube::Key, Ending>>& failed_starts() const {
    return failed_starts_;
  }
  // Who deleted each scale set and listener that has not been made again.
  const std::map<KindAndKey, Deletion>& deletions() const { return deletions_; }

 private:
  struct Pod {
    std::optional<Ending> ending;
    // What has ended in the present life: a container's name, or "" for the pod as a whole.
    std::optional<std::string> ended;
  };

  void Note(const event::Runner& registration);
  void Note(const event::Job& job);
  void Note(Time now, const event::Container& container);
  void NotePod(Time now, const event::ObjectChanged& change);
  void NoteOwner(const event::ObjectChanged& change);
  std::string DescribeDeletion(const kube::Object& pod, const std::string& user) const;
  void End(const kube::Object& pod, std::string part, Ending ending);

  const State& state_;
  const Evidence& evidence_;
  std::map<kube::Key, Pod> pods_;
  // GitHub knows a runner by its name alone.
  std::map<std::string, Runner> runners_;
  std::map<std::string, std::pair<kube::Key, Ending>> failed_starts_;
  std::map<KindAndKey, Deletion> deletions_;
};

// Whether this change is the request to delete an object, whether or not it went at once.
bool BeginsDeletion(const event::ObjectChanged& change);

}  // namespace arcsim::sim
