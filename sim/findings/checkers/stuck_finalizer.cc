// Finds deletions that a finalizer has held up for too long. A deletion that waits, however
// indirectly, for a job that is still running is not stuck.

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

Strings HoldersOf(const kube::Object& object) {
  Strings holders = ToStrings(object.finalizers());
  if (object.kind() == "Namespace") std::ranges::copy(ToStrings(At(object.spec(), "finalizers")), std::back_inserter(holders));
  return holders;
}

class StuckFinalizerChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const State& /*state*/) override {
    if (const auto* job = std::get_if<event::Job>(&happened)) {
      if (job->state == event::JobState::kCompleted && job->cause.empty()) Excuse(now, job->runner);
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr) return;
    const kube::Object object = Latest(*change);
    if (!object.IsBeingDeleted()) return;
    if (change->after != nullptr && !HoldersOf(object).empty()) {
      held_since_.try_emplace({object.kind(), object.key()}, now);
    } else {
      held_since_.erase({object.kind(), object.key()});
    }
  }

  void Report(const Inquiry& inquiry, FindingList& findings) const override {
    for (const auto& [held, since] : held_since_) {
      if (inquiry.now() - since < inquiry.thresholds().stuck_finalizer) continue;
      const kube::Object& object = *inquiry.state().Find(held.first, held.second);
      const std::optional<Explanation> why = WhyHeld(inquiry, object, 0);
      if (!why) continue;
      findings.Add("stuck-finalizer", Mention(object),
                   fmt::format("The finalizer {} has held it for {}", Join(HoldersOf(object), " and "),
                               Roughly(inquiry.now() - since)),
                   *why, object.name());
    }
  }

 private:
  // A runner that is being deleted goes only once its job has ended, and its owners after that.
  void Excuse(Time now, const std::string& runner) {
    const auto waited = std::ranges::find_if(held_since_, [&](const auto& held) {
      const auto& [kind, key] = held.first;
      return key.name == runner || (kind == "EphemeralRunnerSet" && runner.starts_with(key.name));
    });
    if (waited == held_since_.end()) return;
    const std::string& ns = waited->first.second.ns;
    for (auto& [held, since] : held_since_) {
      if (held.second.ns == ns || held.second.name == ns) since = now;
    }
  }

  // What must go before this object can.
  static std::vector<kube::Object> Awaited(const Inquiry& inquiry, const kube::Object& object) {
    std::vector<kube::Object> awaited;
    const auto add_if = [&](std::string_view kind, const auto& wanted) {
      for (const auto& [key, other] : inquiry.state().objects(kind)) {
        if (wanted(other)) awaited.push_back(other);
      }
    };
    if (object.kind() == "EphemeralRunnerSet") return inquiry.OwnedBy(object, "EphemeralRunner");
    if (object.kind() == "AutoscalingRunnerSet") {
      if (const kube::Object* listener = inquiry.ListenerOf(object)) return {*listener};
      return inquiry.OwnedBy(object, "EphemeralRunnerSet");
    }
    if (object.HasFinalizer("actions.github.com/cleanup-protection")) {
      add_if("AutoscalingRunnerSet", [&](const kube::Object& scale_set) {
        return scale_set.ns() == object.ns() && scale_set.name() == ReplaceAll(object.label("actions.github.com/scale-set-name"), "_", "-");
      });
    }
    if (object.kind() != "Namespace" && !object.HasFinalizer("foregroundDeletion")) return awaited;
    for (const auto& [kind, objects] : inquiry.state().objects_by_kind()) {
      add_if(kind, [&](const kube::Object& other) {
        return object.kind() == "Namespace" ? other.ns() == object.name() : Text(other.controller(), "uid") == object.uid();
      });
    }
    return awaited;
  }

  // Nothing if all that it waits for is a running job.
  static std::optional<Explanation> WhyHeld(const Inquiry& inquiry, const kube::Object& object, int depth) {
    constexpr int kLongestChain = 6;
    if (object.kind() == "Pod" || object.kind().ends_with("Runner")) {
      const event::Runner* registration = inquiry.RegistrationOf(object);
      if (registration != nullptr && registration->busy && registration->online) return std::nullopt;
    }
    const std::vector<kube::Object> awaited = depth < kLongestChain ? Awaited(inquiry, object) : std::vector<kube::Object>();
    for (const kube::Object& other : awaited) {
      if (!other.IsBeingDeleted() && other.kind() != "EphemeralRunner") return WhyKept(inquiry, object, other);
      if (auto why = WhyHeld(inquiry, other, depth + 1)) return why->Behind("it waits for " + Mention(other));
    }
    if (!awaited.empty()) return std::nullopt;
    if (object.api_version().starts_with("actions.")) return inquiry.WhyUnattended(object);
    if (object.kind() == "Pod" && object.finalizers().empty()) {
      return Explanation{{"its node has not confirmed that it has stopped"}, "bring the node back, or delete the node"};
    }
    return Explanation{{"nothing that would take the finalizer off is left"},
                       "take it off by hand, once what it guards is no longer needed"};
  }

  static Explanation WhyKept(const Inquiry& inquiry, const kube::Object& object, const kube::Object& other) {
    if (object.api_version().starts_with("actions.")) {
      return inquiry.WhyUnattended(object).Behind(Mention(other) + " has not been deleted");
    }
    return {{fmt::format("it is kept for as long as {} exists", Mention(other))}, "delete that, or restore this object"};
  }

  std::map<std::pair<std::string, kube::Key>, Time> held_since_;
};

}  // namespace

std::unique_ptr<Checker> MakeStuckFinalizerChecker() { return std::make_unique<StuckFinalizerChecker>(); }

}  // namespace arcsim::sim
