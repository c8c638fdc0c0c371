// Where a job is held on its way through a scale set.

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "core/base/text.h"
#include "sim/findings/causes/causes.h"

namespace arcsim::sim {
namespace {

// Follows one job through a scale set whose listener is hearing from GitHub.
class Tracker {
 public:
  Tracker(const Inquiry& inquiry, const event::Job& job, const kube::Object& scale_set)
      : inquiry_(inquiry),
        job_(job),
        scale_set_(scale_set),
        traffic_(inquiry.evidence().TrafficOf(ScaleSetName(scale_set))) {}

  Explanation Explain() const {
    const std::string& name =
        Text(inquiry_.ListenerOf(scale_set_)->spec(), "ephemeralRunnerSetName");
    const kube::Object* set = inquiry_.state().Find("EphemeralRunnerSet", {scale_set_.ns(), name});
    if (set == nullptr) {
      return {{fmt::format("the listener scales the EphemeralRunnerSet {}, which is gone", name)},
              "delete the AutoscalingListener"};
    }
    return job_.state == event::JobState::kQueued ? AtAssignment(*set) : AtRunnerSet(*set);
  }

 private:
  bool Fills(std::int64_t runners) const {
    return Has(scale_set_.spec(), "maxRunners") && runners >= Int(scale_set_.spec(), "maxRunners");
  }

  Explanation AtAssignment(const kube::Object& set) const {
    if (!job_.scale_set.empty()) {
      return {{fmt::format("GitHub has offered it to {}, whose listener has not acquired it",
                           Mention(scale_set_))},
              "use a release whose listener acquires jobs, which any but 0.14.0 does"};
    }
    const auto id = ParseInt(scale_set_.annotation(names::kScaleSetIdAnnotation));
    if (const event::ScaleSet* held = FindIn(inquiry_.state().scale_sets(), id.value_or(0))) {
      if (const Strings lacking = Lacking(held->labels, job_.runs_on); !lacking.empty()) {
        return {{fmt::format("the scale set {} lacks the labels {} at GitHub", held->name,
                             Join(lacking, ", ")),
                 "labels are sent only when it is first registered, and older Enterprise Servers "
                 "drop them"},
                fmt::format("write `runs-on: {}`, or install the scale set afresh", held->name)};
      }
    }
    // A place that has just come free is soon taken by the next in line.
    const bool turning_over = Has(scale_set_.spec(), "maxRunners") && traffic_.job_ended &&
                              !inquiry_.HasPassed(kLongestQuiet, *traffic_.job_ended);
    if (Fills(std::ssize(traffic_.jobs)) || turning_over) return AtMaxRunners(set);
    return {{fmt::format(
                "GitHub does not assign it to {}, which is listening, has its labels and has room",
                Mention(scale_set_))},
            fmt::format("check that the job's repository is within {}",
                        Text(scale_set_.spec(), "githubConfigUrl"))};
  }

  Explanation AtMaxRunners(const kube::Object& set) const {
    const std::string full = fmt::format("{} is at maxRunners, {}", Mention(scale_set_),
                                         Int(scale_set_.spec(), "maxRunners"));
    const auto why = AtRunners(set);
    if (why && !why->tentative) return why->Behind(full);
    return {{full}, "raise maxRunners"};
  }

  Explanation AtRunnerSet(const kube::Object& set) const {
    const std::optional<Explanation> why = AtRunners(set);
    const std::int64_t replicas = Int(set.spec(), "replicas");
    const bool just_assigned = job_.assigned && !inquiry_.HasPassed(kLongestQuiet, *job_.assigned);
    if (why && !(why->tentative && just_assigned)) return *why;
    if (Fills(replicas)) return AtMaxRunners(set);
    if (just_assigned)
      return {{"GitHub has only just assigned it"}, "wait for its runner to start"};
    if (replicas < std::ssize(traffic_.jobs)) {
      return {
          {fmt::format("the listener asks for {} runners for {} assigned jobs", replicas,
                       traffic_.jobs.size()),
           "GitHub's statistics reported too few assigned jobs, and ARC scales by those alone"},
          "the fault is GitHub's; minRunners, or the next job's fresh statistics, gets round it"};
    }
    return {{"a runner is online, and GitHub does not give it the job"},
            "the fault is GitHub's; cancel the job and run it again"};
  }

  // Nothing if the set has as many runners as it wants, and all are online.
  std::optional<Explanation> AtRunners(const kube::Object& set) const {
    std::vector<kube::Object> runners = inquiry_.OwnedBy(set, "EphemeralRunner");
    std::erase_if(runners, [](const kube::Object& runner) {
      return runner.IsBeingDeleted() || Text(runner.status(), "phase") == "Succeeded";
    });
    std::optional<Explanation> found;
    for (const kube::Object& runner : runners) {
      const auto why = WhyUnfit(inquiry_, runner);
      if (!why || (found && why->tentative)) continue;
      found = why->Behind(Mention(runner) + " holds a place and is not online");
      if (!why->tentative) return found;
    }
    const std::int64_t wanted = Int(set.spec(), "replicas");
    if (std::ssize(runners) >= wanted) return found;
    Explanation why = WhyUnattended(inquiry_, set);
    const Ending* failed = inquiry_.lives().FailedStart(set.name() + "-runner-");
    if (why.tentative && failed != nullptr && !inquiry_.HasPassed(kLongestQuiet, failed->time)) {
      why = WhyEnded(inquiry_, {}, *failed).Behind("each pod ends before it can take a job");
    }
    return why.Behind(fmt::format("{} has {} of the {} runners that it wants", Mention(set),
                                  runners.size(), wanted));
  }

  const Inquiry& inquiry_;
  const event::Job& job_;
  const kube::Object& scale_set_;
  const Evidence::Traffic& traffic_;
};

}  // namespace

Explanation WhyWaiting(const Inquiry& inquiry, const event::Job& job) {
  std::optional<Explanation> deaf;
  for (const auto& [key, scale_set] : inquiry.state().objects("AutoscalingRunnerSet")) {
    if (!Serves(scale_set, job)) continue;
    auto why = WhyDeaf(inquiry, scale_set);
    if (!why) return Tracker(inquiry, job, scale_set).Explain();
    if (!deaf) deaf = std::move(why);
  }
  return deaf ? *std::move(deaf) : WhyUnserved(inquiry, job);
}

}  // namespace arcsim::sim
