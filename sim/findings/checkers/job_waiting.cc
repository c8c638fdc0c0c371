// Finds jobs that have waited too long, and follows the way to a runner until it finds the break:
// scale set, listener, GitHub's assignment, runner set, runner, pod.

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

// A listener polls again within a minute, so a longer silence means that something is wrong.
constexpr Duration kLongestQuiet = 2min;

bool HasAll(const Strings& offered, const Strings& wanted) {
  return std::ranges::all_of(wanted, [&](const std::string& label) {
    return std::ranges::any_of(offered, std::bind_front(EqualIgnoringCase, label));
  });
}

Strings LabelsOf(const kube::Object& scale_set) {
  Strings labels = ToStrings(At(scale_set.spec(), "runnerScaleSetLabels"));
  labels.push_back(ScaleSetName(scale_set));
  return labels;
}

// Works out where one job is held.
class Tracker {
 public:
  Tracker(const Inquiry& inquiry, const event::Job& job) : inquiry_(inquiry), job_(job) {}

  Explanation Explain() const {
    for (const auto& [key, scale_set] : inquiry_.state().objects("AutoscalingRunnerSet")) {
      const bool serves = job_.scale_set.empty() ? HasAll(LabelsOf(scale_set), job_.runs_on) : job_.scale_set == ScaleSetName(scale_set);
      if (serves) return AtScaleSet(scale_set);
    }
    return WithNoScaleSet();
  }

 private:
  Explanation WithNoScaleSet() const {
    for (const char* kind : {"Runner", "RunnerReplicaSet", "RunnerDeployment"}) {
      for (const auto& [key, object] : inquiry_.state().objects(kind)) {
        const Json& spec = object.kind() == "Runner" ? object.spec() : At(object.spec(), "template", "spec");
        Strings labels = ToStrings(At(spec, "labels"));
        labels.insert(labels.end(), {"self-hosted", "linux", "x64"});
        if (!HasAll(labels, job_.runs_on)) continue;
        if (object.kind() != "Runner") return inquiry_.WhyUnattended(object).Behind(Mention(object) + " has no runner");
        if (const auto why = inquiry_.WhyUnfit(object)) return why->Behind(Mention(object) + " is not online");
        return {{"every runner with those labels is busy, or is for another repository"}, "add replicas"};
      }
    }
    Strings known;
    for (const auto& [key, scale_set] : inquiry_.state().objects("AutoscalingRunnerSet")) {
      std::ranges::copy(LabelsOf(scale_set), std::back_inserter(known));
    }
    return {{"no scale set or runner has the labels " + Join(job_.runs_on, ", ")},
            known.empty() ? "install a scale set of that name, at a version that fits its controller, which deletes any other"
                          : "correct runs-on or install such a scale set; there is " + Join(known, ", ")};
  }

  Explanation AtScaleSet(const kube::Object& scale_set) const {
    if (Text(scale_set.status(), "phase") == "Outdated") {
      return {{Mention(scale_set) + " is Outdated and has no listener", "a runner exited with code 7, as one that GitHub finds too old does"},
              "use a newer runner image; a change of the spec starts the scale set again"};
    }
    if (scale_set.IsBeingDeleted()) return {{Mention(scale_set) + " is being deleted"}, "install it again once it has gone"};
    if (scale_set.annotation("runner-scale-set-id").empty()) {
      return inquiry_.WhyUnattended(scale_set).Behind(Mention(scale_set) + " is not registered with GitHub");
    }
    if (auto why = AtListener(scale_set)) return *std::move(why);
    return job_.state == event::JobState::kQueued ? AtAssignment(scale_set) : AtRunnerSet(scale_set);
  }

  // Nothing if the listener is hearing from GitHub.
  std::optional<Explanation> AtListener(const kube::Object& scale_set) const {
    const kube::Object* listener = inquiry_.ListenerOf(scale_set);
    if (listener == nullptr) return WithNoListener(scale_set).Behind(Mention(scale_set) + " has no listener");
    const Trouble* error = inquiry_.evidence().LastError(listener->key());
    if (error != nullptr && inquiry_.now() - error->last < kLongestQuiet) {
      return FromError("the listener " + listener->name(), *error).Behind("the listener keeps restarting");
    }
    const kube::Object* pod = inquiry_.state().Find("Pod", listener->key());
    if (pod == nullptr) return inquiry_.WhyUnattended(*listener).Behind("the listener has no pod");
    if (const auto why = inquiry_.WhyNotRunning(*pod)) return why->Behind("the listener is not running");

    const std::optional<Time> polled = inquiry_.evidence().LastPoll(ScaleSetName(scale_set));
    if (polled && inquiry_.now() - *polled < kLongestQuiet) return std::nullopt;
    const std::string silent = "the listener is running but hears nothing from GitHub";
    if (const auto call = inquiry_.evidence().FailingCall(inquiry_.now(), ScaleSetName(scale_set))) {
      return FromError("its call", *call).Behind(silent);
    }
    return Explanation{{silent, "it has stopped polling"}, "delete the listener's pod"};
  }

  Explanation WithNoListener(const kube::Object& scale_set) const {
    if (inquiry_.evidence().ReconcileError(inquiry_.now(), scale_set) == nullptr) {
      for (const kube::Object& set : inquiry_.OwnedBy(scale_set, "EphemeralRunnerSet")) {
        if (Int(set.status(), "pendingEphemeralRunners") + Int(set.status(), "runningEphemeralRunners") == 0) continue;
        return {{fmt::format("the update strategy `eventual` waits until {} has no runners", Mention(set))},
                "let its jobs end and delete its idle runners, or use the strategy `immediate`"};
      }
    }
    return inquiry_.WhyUnattended(scale_set);
  }

  std::int64_t JobsHeldBy(const kube::Object& scale_set) const {
    return std::ranges::count_if(inquiry_.state().jobs(), [&](const auto& entry) {
      const event::Job& job = entry.second;
      return job.scale_set == ScaleSetName(scale_set) && job.assigned && job.state != event::JobState::kCompleted;
    });
  }

  Explanation AtAssignment(const kube::Object& scale_set) const {
    if (!job_.scale_set.empty()) {
      return {{"GitHub has offered it, and the listener does not acquire jobs"}, "use a release whose listener acquires jobs"};
    }
    if (Has(scale_set.spec(), "maxRunners") && JobsHeldBy(scale_set) >= Int(scale_set.spec(), "maxRunners")) {
      return AtMaxRunners(scale_set);
    }
    return {{fmt::format("GitHub does not assign it to {}, which is listening", Mention(scale_set))},
            "check that the job's repository is within githubConfigUrl, and that GitHub has the scale set's labels"};
  }

  Explanation AtMaxRunners(const kube::Object& scale_set) const {
    const std::string full = fmt::format("{} is at maxRunners, {}", Mention(scale_set), Int(scale_set.spec(), "maxRunners"));
    for (const kube::Object& set : inquiry_.OwnedBy(scale_set, "EphemeralRunnerSet")) {
      if (const auto why = AtRunners(set)) return why->Behind(full);
    }
    return {{full}, "raise maxRunners"};
  }

  Explanation AtRunnerSet(const kube::Object& scale_set) const {
    const std::string& name = Text(inquiry_.ListenerOf(scale_set)->spec(), "ephemeralRunnerSetName");
    const kube::Object* set = inquiry_.state().Find("EphemeralRunnerSet", {scale_set.ns(), name});
    if (set == nullptr) {
      return {{fmt::format("the listener scales the EphemeralRunnerSet {}, which is gone", name)}, "delete the AutoscalingListener"};
    }
    if (auto why = AtRunners(*set)) return *std::move(why);
    const std::int64_t replicas = Int(set->spec(), "replicas");
    if (Has(scale_set.spec(), "maxRunners") && replicas >= Int(scale_set.spec(), "maxRunners")) return AtMaxRunners(scale_set);
    if (const std::int64_t jobs = JobsHeldBy(scale_set); replicas < jobs) {
      return {{fmt::format("the listener asks for {} runners for {} assigned jobs", replicas, jobs),
               "GitHub's statistics report too few assigned jobs, and ARC scales by those alone"},
              "this is GitHub's to put right; minRunners or a further job gets round it"};
    }
    return {{"a runner is online, and GitHub does not give it the job"}, "this is GitHub's to put right"};
  }

  // Nothing if the set has as many runners as it wants, and all are online.
  std::optional<Explanation> AtRunners(const kube::Object& set) const {
    std::vector<kube::Object> runners = inquiry_.OwnedBy(set, "EphemeralRunner");
    std::erase_if(runners, [](const kube::Object& runner) { return runner.IsBeingDeleted(); });
    // The oldest has had the longest to come up.
    std::ranges::stable_sort(runners, {}, &kube::Object::created);
    for (const kube::Object& runner : runners) {
      if (const auto why = inquiry_.WhyUnfit(runner)) return why->Behind(Mention(runner) + " holds a place and is not online");
    }
    if (std::ssize(runners) >= Int(set.spec(), "replicas")) return std::nullopt;
    return inquiry_.WhyUnattended(set).Behind(
        fmt::format("{} has {} of the {} runners that it wants", Mention(set), runners.size(), Int(set.spec(), "replicas")));
  }

  const Inquiry& inquiry_;
  const event::Job& job_;
};

class JobWaitingChecker final : public Checker {
 public:
  void Observe(Time /*now*/, const event::Any& happened, const State& /*state*/) override {
    const auto* job = std::get_if<event::Job>(&happened);
    if (job == nullptr) return;
    if (job->started || job->completed) {
      waiting_.erase(job->id);
    } else {
      waiting_.insert(job->id);
    }
  }

  void Report(const Inquiry& inquiry, FindingList& findings) const override {
    // Jobs that ask for the same and have got as far are held by the same thing.
    std::map<std::tuple<Strings, std::string, event::JobState>, std::vector<const event::Job*>> alike;
    for (const std::int64_t id : waiting_) {
      const event::Job& job = inquiry.state().jobs().at(id);
      if (inquiry.now() - job.queued < inquiry.thresholds().job_waiting) break;
      alike[{job.runs_on, job.scale_set, job.state}].push_back(&job);
    }
    for (const auto& [likeness, jobs] : alike) {
      const event::Job& job = *jobs.front();
      const std::string object = fmt::format("Job {} on {}", job.id, Join(job.runs_on, ", "));
      findings.Add("job-waiting", object,
                   fmt::format("It has waited {}, and is {}", Roughly(inquiry.now() - job.queued),
                               job.state == event::JobState::kQueued ? "still queued at GitHub" : "assigned but has no runner"),
                   Tracker(inquiry, job).Explain(), object, std::ssize(jobs));
    }
  }

 private:
  // Ids rise with the time of queueing.
  std::set<std::int64_t> waiting_;
};

}  // namespace

std::unique_ptr<Checker> MakeJobWaitingChecker() { return std::make_unique<JobWaitingChecker>(); }

}  // namespace arcsim::sim
