#include "sim/faults/fault_kinds.h"

#include <fmt/format.h>

namespace arcsim::sim {
namespace {

bool IsTrue(const Node& node, std::string_view key) {
  const std::optional<Node> found = node.Find(key);
  return found && found->ToFlag();
}

Fault::Effect ReadRequestFault(const WrittenFault& fault) {
  const Node& node = fault.node;
  Fault::OnRequests effect{.filter = Filter::Parse(fault.value, fault.saved)};
  for (const char* of_reply : {"code", "message"}) {
    if (const auto field = fault.value.Find(of_reply)) {
      field->Fail(fmt::format(
          "a fault strikes before there is a reply, so it cannot select by `{}`", of_reply));
    }
  }
  RequestFault& request = effect.request_fault;
  request.delay = node.FindDuration("delay").value_or(Duration{});
  request.retry_after = node.FindDuration("retryAfter");
  request.hang = IsTrue(node, "hang");
  request.lose_reply = IsTrue(node, "loseReply");
  if (const auto code = node.Find("code")) request.code = static_cast<int>(code->ToInt(400, 599));
  if (request.retry_after) node.Require("code");
  const auto outcomes =
      std::ranges::count(std::array{request.code != 0, request.hang, request.lose_reply}, true);
  if (outcomes > 1) node.Fail("a fault can have only one of `code`, `hang` and `loseReply`");
  effect.kills_caller = IsTrue(node, "killCaller");
  effect.holds_caches = node.FindDuration("holdCaches").value_or(Duration{});
  if (outcomes == 0 && !effect.kills_caller && request.delay + effect.holds_caches == Duration{}) {
    node.Fail(
        "this fault does nothing: it needs `code`, `delay`, `hang`, `loseReply`, `killCaller` or "
        "`holdCaches`");
  }
  return effect;
}

Filter ReadPodFilter(const WrittenFault& fault) {
  return Filter::ParseObjects(fault.value.Without("runningJob"), "Pod", fault.saved);
}

// It may be written inside the filter or beside it.
std::optional<Node> FindRunningJob(const WrittenFault& fault) {
  const std::optional<Node> inside = fault.value.Find("runningJob");
  return inside ? inside : fault.node.Find("runningJob");
}

// Which pods the fault is for. The caller says what it does to them.
Fault::OnPods SelectPods(const WrittenFault& fault) {
  Fault::OnPods pods{.filter = ReadPodFilter(fault)};
  if (const auto job = FindRunningJob(fault)) {
    job->ToMap();
    pods.running_job = {.subject = Subject::kJobs,
                        .pattern = Pattern::Parse(*job, ShapeOf(Subject::kJobs), fault.saved)};
  }
  return pods;
}

enum class PodPhase { kRunning, kAny };

// The reader of a fault that the fake cluster carries out, and that has no options of its own.
auto ReadClusterFault(cluster::PodFault what, PodPhase phase) {
  return [what, phase](const WrittenFault& fault) {
    Fault::OnPods pods = SelectPods(fault);
    pods.needs_running = phase == PodPhase::kRunning;
    pods.act = [what](World& world, const kube::Key& pod) {
      return world.cluster().Strike(pod, what);
    };
    return pods;
  };
}

Fault::Effect ReadCrash(const WrittenFault& fault) {
  Fault::OnPods pods = SelectPods(fault);
  const std::optional<Node> code = fault.node.Find("exitCode");
  const int exit_code = code ? static_cast<int>(code->ToInt(0, 255)) : 1;
  pods.act = [exit_code, container = fault.node.TextOr("container")](World& world,
                                                                     const kube::Key& pod) {
    return world.cluster().Strike(pod, cluster::PodFault::kCrash, exit_code, container);
  };
  return pods;
}

Fault::Effect ReadOutOfMemory(const WrittenFault& fault) {
  Fault::OnPods pods = SelectPods(fault);
  pods.act = [container = fault.node.TextOr("container")](World& world, const kube::Key& pod) {
    return world.cluster().Strike(pod, cluster::PodFault::kOutOfMemory, 0, container);
  };
  return pods;
}

Fault::Effect ReadReclaim(const WrittenFault& fault) {
  cluster::Reclaim reclaim;
  reclaim.notice = fault.node.FindDuration("notice").value_or(reclaim.notice);
  if (const auto drain = fault.node.Find("drain")) reclaim.drains = drain->ToFlag();
  Fault::OnPods pods = SelectPods(fault);
  pods.act = [reclaim](World& world, const kube::Key& pod) {
    return world.cluster().ReclaimNodeOf(pod, reclaim);
  };
  return pods;
}

Strings ConnectionTargets() { return {"github", "kubernetes", "all"}; }

Fault::Effect ReadDeadConnections(const WrittenFault& fault) {
  return Fault::Once{[target = fault.value.ToChoice(ConnectionTargets(), "server")](World& world) {
    if (target != "kubernetes") world.pod_network().KillGitHubConnections();
    if (target != "github") world.pod_network().KillApiConnections();
  }};
}

Fault::Effect ReadReject(const WrittenFault& fault) {
  Fault::RejectPods effect{ReadPodFilter(fault)};
  if (const auto job = FindRunningJob(fault)) {
    job->Fail("`reject` strikes new pods, which run no job");
  }
  return effect;
}

Fault::Effect ReadJobCancellation(const WrittenFault& fault) {
  return Fault::CancelJobs{Filter::Parse(fault.value, fault.saved)};
}

Fault::Effect ReadFailPull(const WrittenFault& fault) {
  return Fault::FailPulls{Pattern::Parse(fault.value, {Shape::Kind::kText}, fault.saved)};
}

Fault::Effect ReadCacheLag(const WrittenFault& fault) {
  return Fault::CacheLag(fault.value.ToDuration());
}

Strings ThingsToForget() { return {"scaleSets", "runners", "sessions"}; }

Fault::Effect ReadForget(const WrittenFault& fault) {
  const std::string what = fault.value.ToChoice(ThingsToForget(), "thing to forget");
  const github::Memory memory = what == "scaleSets" ? github::Memory::kScaleSets
                                : what == "runners" ? github::Memory::kRunners
                                                    : github::Memory::kSessions;
  return Fault::Once{[memory](World& world) { world.github().Forget(memory); }};
}

Fault::Effect ReadRevokeToken(const WrittenFault& fault) {
  return Fault::Lasting{
      [token = fault.value.ToText()](Conditions& all) { all.revoked_tokens.insert(token); }};
}

Fault::Effect ReadDeregistrationLag(const WrittenFault& fault) {
  return Fault::Lasting{[lag = fault.value.ToDuration()](Conditions& all) {
    all.deregistration_lag = std::max(all.deregistration_lag, lag);
  }};
}

Fault::Effect ReadAssignedJobsSkew(const WrittenFault& fault) {
  const int skew = static_cast<int>(fault.value.ToInt(-1'000'000, 1'000'000));
  return Fault::Lasting{[skew](Conditions& all) { all.assigned_jobs_skew += skew; }};
}

// For a fault that waits for things that match a filter.
FaultKind WithFilter(FaultKind kind) {
  kind.options.insert(kind.options.end(), {{"for", schema::Ref("duration")},
                                           {"times", schema::IntegerFrom(1)},
                                           {"skip", schema::IntegerFrom(0)},
                                           {"optional", schema::Type("boolean")}});
  kind.required_by_default = true;
  return kind;
}

FaultKind RequestFaultKind(const std::string& subject, std::vector<FaultGenerator> generators) {
  return WithFilter(
      {.key = {subject, schema::Ref(subject)},
       .options = {{"code", {{"type", "integer"}, {"minimum", 400}, {"maximum", 599}}},
                   {"retryAfter", schema::Ref("duration")},
                   {"delay", schema::Ref("duration")},
                   {"hang", schema::Type("boolean")},
                   {"loseReply", schema::Type("boolean")},
                   {"killCaller", schema::Type("boolean")},
                   {"holdCaches", schema::Ref("duration")}},
       .read = ReadRequestFault,
       .generators = std::move(generators)});
}

// Adds what every `pods` fault has to a row.
FaultKind PodFaultKind(FaultKind kind) {
  kind.key = {"pods", schema::Type("object")};
  kind.options.insert(kind.options.begin(), {"runningJob", schema::Ref("jobs")});
  kind.once_by_default = true;
  return WithFilter(std::move(kind));
}

std::vector<FaultKind> MakeFaultKinds() {
  using cluster::PodFault;
  const Key lasts = {"for", schema::Ref("duration")};
  return {
      // These generators make `calls` faults too.
      RequestFaultKind("requests", {KillGenerator(1), LoseReplyGenerator(2), ErrorsGenerator(5)}),
      RequestFaultKind("calls", {}),
      PodFaultKind({.action = "evict",
                    .read = ReadClusterFault(PodFault::kEvict, PodPhase::kRunning),
                    .generators = {PodGenerator(6, "evict")}}),
      PodFaultKind(
          {.action = "reject", .read = ReadReject, .generators = {NewPodGenerator(7, "reject")}}),
      PodFaultKind(
          {.action = "crash",
           .options = {{"exitCode", schema::IntegerFrom(0)}, {"container", schema::Ref("text")}},
           .read = ReadCrash,
           .generators = {PodGenerator(8, "crash")}}),
      PodFaultKind({.action = "vanish",
                    .read = ReadClusterFault(PodFault::kVanish, PodPhase::kAny),
                    .generators = {PodGenerator(9, "vanish")}}),
      PodFaultKind(
          {.action = "hang", .read = ReadClusterFault(PodFault::kHang, PodPhase::kRunning)}),
      PodFaultKind(
          {.action = "loseNode", .read = ReadClusterFault(PodFault::kLoseNode, PodPhase::kAny)}),
      PodFaultKind({.action = "outOfMemory",
                    .options = {{"container", schema::Ref("text")}},
                    .read = ReadOutOfMemory,
                    .generators = {PodGenerator(11, "outOfMemory")}}),
      PodFaultKind(
          {.action = "reclaim",
           .options = {{"notice", schema::Ref("duration")}, {"drain", schema::Type("boolean")}},
           .read = ReadReclaim,
           .generators = {PodGenerator(12, "reclaim")}}),
      WithFilter({.key = {"jobs", schema::Ref("jobs")},
                  .action = "cancel",
                  .read = ReadJobCancellation,
                  .once_by_default = true,
                  .generators = {CancelGenerator(10)}}),
      {.key = {"image", schema::Ref("pattern")},
       .action = "failPull",
       .options = {lasts, {"times", schema::IntegerFrom(1)}, {"optional", schema::Type("boolean")}},
       .read = ReadFailPull},
      {.key = {"cacheLag", schema::Ref("duration")},
       .options = {lasts},
       .read = ReadCacheLag,
       .generators = {CacheLagGenerator(3), OrderGenerator(4)}},
      {.key = {"deadConnections", schema::Enum(ConnectionTargets())},
       .read = ReadDeadConnections,
       .generators = {DeadConnectionsGenerator(13)}},
      {.key = {"forget", schema::Enum(ThingsToForget())}, .read = ReadForget},
      {.key = {"revokeToken", schema::Ref("text")},
       .options = {lasts},
       .read = ReadRevokeToken,
       .value_is_secret = true},
      {.key = {"deregistrationLag", schema::Ref("duration")},
       .options = {lasts},
       .read = ReadDeregistrationLag},
      {.key = {"assignedJobsSkew", schema::Type("integer")},
       .options = {lasts},
       .read = ReadAssignedJobsSkew},
  };
}

}  // namespace

Keys FaultKind::AllKeys() const {
  Keys keys = {{"name", schema::Ref("text")}, {"after", schema::Ref("duration")}, key};
  if (!action.empty()) keys.push_back({"do", schema::Enum({action})});
  keys.insert(keys.end(), options.begin(), options.end());
  return keys;
}

const std::vector<FaultKind>& FaultKinds() {
  static const std::vector<FaultKind> kinds = MakeFaultKinds();
  return kinds;
}

const FaultKind* FindFaultKind(const Json& fault) {
  for (const FaultKind& kind : FaultKinds()) {
    if (fault.contains(kind.key.name) && Text(fault, "do") == kind.action) return &kind;
  }
  return nullptr;
}

Json FaultSchema() {
  Keys keys;
  Strings actions;
  for (const FaultKind& kind : FaultKinds()) {
    std::ranges::move(kind.AllKeys(), std::back_inserter(keys));
    if (!kind.action.empty()) actions.push_back(kind.action);
  }
  Json fault = schema::Map(keys);
  fault["properties"]["do"] = schema::Enum(actions);
  return fault;
}

}  // namespace arcsim::sim
