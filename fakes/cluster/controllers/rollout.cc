#include "fakes/cluster/controllers/rollout.h"

#include <algorithm>
#include <limits>

#include "core/base/text.h"
#include "fakes/cluster/conditions.h"

namespace arcsim::cluster {
namespace {

constexpr std::string_view kRolledOut = "NewReplicaSetAvailable";
constexpr std::string_view kTimedOut = "ProgressDeadlineExceeded";
constexpr std::string_view kPaused = "DeploymentPaused";
constexpr std::int64_t kLargestInt32 = std::numeric_limits<std::int32_t>::max();

Json TemplateWithoutHash(const kube::Object& object) {
  Json pod_template = At(object.spec(), "template");
  if (Has(pod_template, "metadata", "labels"))
    pod_template["metadata"]["labels"].erase(kTemplateHashLabel);
  return pod_template;
}

// A number, or a percentage of `total`.
std::int64_t ResolveIntOrPercent(const Json& value, std::int64_t total, bool round_up) {
  if (!value.is_string()) return AsInt(value);
  const std::int64_t percent = ParseInt(Trim(AsText(value), "%")).value_or(0);
  return (std::clamp<std::int64_t>(percent, 0, kLargestInt32) * total + (round_up ? 99 : 0)) / 100;
}

std::int64_t Total(const Rollout& rollout, std::string_view part, std::string_view field) {
  std::int64_t total = rollout.current ? Int(rollout.current->json(), part, field) : 0;
  for (const ReplicaSet& set : rollout.old) total += Int(set.json(), part, field);
  return total;
}

bool HasProgressed(const Json& before, const Json& after) {
  const auto rose = [&](const char* field) { return Int(after, field) > Int(before, field); };
  const auto outdated = [](const Json& status) {
    return Int(status, "replicas") - Int(status, "updatedReplicas");
  };
  return rose("updatedReplicas") || rose("readyReplicas") || rose("availableReplicas") ||
         outdated(after) < outdated(before);
}

// What the condition Progressing should say now, if that has changed.
std::optional<Condition> Progress(const Rollout& rollout, const Json& status, Time now,
                                  bool created) {
  const auto say = [](std::string truth, std::string_view reason, std::string message) {
    return Condition{"Progressing", std::move(truth), std::string(reason), std::move(message)};
  };
  const std::string& reason = Text(FindCondition(status, "Progressing"), "reason");
  if (rollout.paused()) {
    if (reason == kPaused || reason == kTimedOut) return std::nullopt;
    return say("Unknown", kPaused, "Deployment is paused");
  }
  if (reason == kPaused) return say("Unknown", "DeploymentResumed", "Deployment is resumed");

  const std::string name = Quote(rollout.current ? rollout.current->name() : "");
  if (created) return say("True", "NewReplicaSetCreated", "Created new replica set " + name);
  const std::string subject =
      rollout.current ? "ReplicaSet " + name : "Deployment " + Quote(rollout.deployment.name());
  const bool all_updated = Int(status, "updatedReplicas") == Int(status, "replicas");
  if (all_updated && reason == kRolledOut) return std::nullopt;
  if (all_updated && Int(status, "replicas") == rollout.replicas() &&
      Int(status, "availableReplicas") == rollout.replicas()) {
    return say("True", kRolledOut, subject + " has successfully progressed.");
  }
  if (HasProgressed(rollout.deployment.status(), status)) {
    return say("True", "ReplicaSetUpdated", subject + " is progressing.");
  }
  if (const auto deadline = rollout.ProgressDeadline(status); deadline && now >= *deadline) {
    return say("False", kTimedOut, subject + " has timed out progressing.");
  }
  return std::nullopt;
}

const Json& ReplicaFailure(const Rollout& rollout) {
  const auto failure = [](const Json& status) -> const Json& {
    return FindCondition(status, "ReplicaFailure");
  };
  for (const ReplicaSet& set : rollout.old) {
    if (!failure(set.status()).is_null()) return failure(set.status());
  }
  static const Json kNone;
  return rollout.current ? failure(rollout.current->status()) : kNone;
}

}  // namespace

std::int64_t ReplicaSet::revision() const {
  return std::min(ParseInt(annotation(kRevisionAnnotation)).value_or(0), kLargestInt32);
}

Rollout::Rollout(kube::Object deployment, const std::vector<kube::Object>& sets)
    : deployment(std::move(deployment)) {
  const Json wanted = TemplateWithoutHash(this->deployment);
  for (const kube::Object& set : sets) {
    if (!current && TemplateWithoutHash(set) == wanted) {
      current.emplace(set);
    } else {
      old.emplace_back(set);
    }
  }
  std::ranges::stable_sort(old, {}, &ReplicaSet::revision);
}

std::int64_t Rollout::MaxSurge() const {
  return ResolveIntOrPercent(At(deployment.spec(), "strategy", "rollingUpdate", "maxSurge"),
                             replicas(), true);
}

std::int64_t Rollout::MaxUnavailable() const {
  if (recreates()) return 0;
  const std::int64_t allowed = ResolveIntOrPercent(
      At(deployment.spec(), "strategy", "rollingUpdate", "maxUnavailable"), replicas(), false);
  // If maxSurge and maxUnavailable were both 0, the rollout could never progress.
  return std::min(allowed == 0 && MaxSurge() == 0 ? 1 : allowed, replicas());
}

std::int64_t Rollout::Revision() const {
  return std::max(old.empty() ? 1 : old.back().revision() + 1, current ? current->revision() : 0);
}

std::int64_t Rollout::CurrentSize() const {
  if (recreates()) return replicas();
  const std::int64_t room = replicas() + MaxSurge() - Total(*this, "spec", "replicas");
  return std::min(replicas(), (current ? current->wanted() : 0) + std::max<std::int64_t>(room, 0));
}

std::vector<Resize> Rollout::Shrinkable() const {
  const std::int64_t floor = replicas() - MaxUnavailable();
  const std::int64_t starting = current ? current->wanted() - current->available() : 0;
  // Pods that are not available go first, since removing them does not reduce availability.
  std::int64_t room = Total(*this, "spec", "replicas") - floor - starting;
  std::int64_t spare = current ? current->available() - floor : -floor;
  for (const ReplicaSet& set : old) spare += std::min(set.available(), set.wanted());

  std::vector<Resize> resizes;
  for (const ReplicaSet& set : old) {
    std::int64_t cut = set.wanted();
    if (!recreates()) {
      const std::int64_t healthy = std::min(set.available(), set.wanted());
      const std::int64_t unhealthy_cut = std::clamp<std::int64_t>(room, 0, set.wanted() - healthy);
      const std::int64_t healthy_cut =
          std::clamp<std::int64_t>(std::min(spare, room - unhealthy_cut), 0, healthy);
      cut = unhealthy_cut + healthy_cut;
      room -= cut;
      spare -= healthy_cut;
    }
    if (cut > 0) resizes.push_back({set, set.wanted() - cut});
  }
  return resizes;
}

std::optional<Resize> Rollout::PausedResize() const {
  std::vector<ReplicaSet> all = old;
  if (current) all.push_back(*current);
  const auto is_active = [](const ReplicaSet& set) { return set.wanted() > 0; };
  if (all.empty() || std::ranges::count_if(all, is_active) > 1) return std::nullopt;
  const auto active = std::ranges::find_if(all, is_active);
  return Resize{active != all.end() ? *active : all.back(), replicas()};
}

Json Rollout::NextStatus(Time now, bool created) const {
  const std::int64_t available = Total(*this, "status", "availableReplicas");
  Json status = {
      {"observedGeneration", Int(deployment.metadata(), "generation")},
      {"replicas", Total(*this, "status", "replicas")},
      {"updatedReplicas", current ? current->existing() : 0},
      {"readyReplicas", Total(*this, "status", "readyReplicas")},
      {"availableReplicas", available},
      {"unavailableReplicas",
       std::max<std::int64_t>(Total(*this, "spec", "replicas") - available, 0)},
      {"conditions", At(deployment.status(), "conditions")},
  };
  const auto set = [&](const Condition& condition) {
    SetCondition(status["conditions"], condition, now)["lastUpdateTime"] = FormatTime(now);
  };
  const auto set_if_new = [&](const Condition& condition) {
    if (Text(FindCondition(status, condition.type), "reason") != condition.reason) set(condition);
  };

  if (available >= replicas() - MaxUnavailable()) {
    set_if_new(
        {"Available", "True", "MinimumReplicasAvailable", "Deployment has minimum availability."});
  } else {
    set_if_new({"Available", "False", "MinimumReplicasUnavailable",
                "Deployment does not have minimum availability."});
  }
  if (const auto progress = Progress(*this, status, now, created)) set(*progress);
  if (const Json& failure = ReplicaFailure(*this); failure.is_null()) {
    RemoveCondition(status["conditions"], "ReplicaFailure");
  } else {
    set_if_new({"ReplicaFailure", "True", Text(failure, "reason"), Text(failure, "message")});
  }
  return status;
}

std::optional<Time> Rollout::ProgressDeadline(const Json& status) const {
  const Json& progress = FindCondition(status, "Progressing");
  const std::string& reason = Text(progress, "reason");
  if (progress.is_null() || paused() || reason == kRolledOut || reason == kTimedOut) {
    return std::nullopt;
  }
  return TimeOf(At(progress, "lastUpdateTime")) +
         SecondsOf(At(deployment.spec(), "progressDeadlineSeconds")) + 1s;
}

}  // namespace arcsim::cluster
