#include "sim/faults/fault.h"

#include <fmt/format.h>

namespace arcsim::sim {
namespace {

constexpr std::int64_t kMostStrikes = 1'000'000'000;

struct FaultForm {
  std::string key;
  Strings further_keys;
};

const std::vector<FaultForm>& FaultForms() {
  static const Strings traffic = {"code",      "retryAfter", "delay",      "hang",
                                  "loseReply", "killCaller", "holdCaches", "for",
                                  "times",     "skip",       "optional"};
  static const std::vector<FaultForm> forms = {
      {"requests", traffic},
      {"calls", traffic},
      {"pods", {"do", "runningJob", "exitCode", "container", "for", "times", "skip", "optional"}},
      {"jobs", {"do", "for", "times", "skip", "optional"}},
      {"image", {"do", "for", "times", "optional"}},
      {"cacheLag", {"for"}},
      {"forget", {}},
      {"revokeToken", {"for"}},
      {"deregistrationLag", {"for"}},
      {"assignedJobsSkew", {"for"}}};
  return forms;
}

// Checks the keys, and gives the entry that says which kind of fault this is.
Node ReadFaultForm(const Node& node) {
  Strings kinds;
  Strings every_key = {"name", "after"};
  for (const FaultForm& form : FaultForms()) {
    kinds.push_back(form.key);
    every_key.push_back(form.key);
    std::ranges::copy(form.further_keys, std::back_inserter(every_key));
  }
  node.AllowOnly(every_key);
  Node what = node.RequireOneOf(kinds);
  Strings allowed = std::ranges::find(FaultForms(), what.key(), &FaultForm::key)->further_keys;
  allowed.insert(allowed.end(), {"name", "after", what.key()});
  for (const Node& entry : node.Entries()) {
    if (std::ranges::find(allowed, entry.key()) != allowed.end()) continue;
    entry.Fail(fmt::format("`{}` does not apply to a `{}` fault", entry.key(), what.key()));
  }
  return what;
}

bool FlagOr(const Node& node, std::string_view key, bool fallback) {
  const std::optional<Node> found = node.Find(key);
  return found ? found->ToFlag() : fallback;
}

Fault::Traffic ParseTraffic(const Node& node, const Node& what, const Strings& saved) {
  Fault::Traffic traffic{.filter = Filter::Parse(what, saved)};
  for (const char* of_reply : {"code", "message"}) {
    if (const auto field = what.Find(of_reply)) {
      field->Fail(fmt::format(
          "a fault strikes before there is a reply, so it cannot select by `{}`", of_reply));
    }
  }
  Interference& effect = traffic.interference;
  effect.delay = node.FindDuration("delay").value_or(Duration{});
  effect.retry_after = node.FindDuration("retryAfter");
  effect.hang = FlagOr(node, "hang", false);
  effect.lose_reply = FlagOr(node, "loseReply", false);
  if (const auto code = node.Find("code")) effect.code = static_cast<int>(code->ToInt(400, 599));
  if (effect.retry_after) node.Require("code");
  const auto outcomes =
      std::ranges::count(std::array{effect.code != 0, effect.hang, effect.lose_reply}, true);
  if (outcomes > 1) node.Fail("a fault can have only one of `code`, `hang` and `loseReply`");
  traffic.kills_caller = FlagOr(node, "killCaller", false);
  traffic.holds_caches = node.FindDuration("holdCaches").value_or(Duration{});
  if (outcomes == 0 && !traffic.kills_caller && effect.delay + traffic.holds_caches == Duration{}) {
    node.Fail(
        "this fault does nothing: it needs `code`, `delay`, `hang`, `loseReply`, `killCaller` or "
        "`holdCaches`");
  }
  return traffic;
}

Fault::Pods ParsePods(const Node& node, const Node& what, const Strings& saved) {
  using cluster::PodFault;
  static const std::map<std::string, PodFault> strikes = {{"evict", PodFault::kEvict},
                                                          {"crash", PodFault::kCrash},
                                                          {"vanish", PodFault::kVanish},
                                                          {"hang", PodFault::kHang},
                                                          {"loseNode", PodFault::kLoseNode}};
  Fault::Pods pods{.filter = Filter::ParseObjects(what.Without("runningJob"), "Pod", saved)};
  const std::string action = node.Require("do").ToChoice(
      {"evict", "reject", "crash", "vanish", "hang", "loseNode"}, "pod fault");
  if (action != "reject") pods.strike = strikes.at(action);
  // It reads as well inside the filter as beside it.
  if (const auto job =
          what.Find("runningJob") ? what.Find("runningJob") : node.Find("runningJob")) {
    if (!pods.strike) job->Fail("`reject` strikes new pods, which run no job");
    job->ToMap();
    pods.running_job = {.subject = Subject::kJobs,
                        .pattern = Pattern::Parse(*job, ShapeOf(Subject::kJobs), saved)};
  }
  if (const auto code = node.Find("exitCode")) {
    if (action != "crash") code->Fail("`exitCode` is for `do: crash`");
    pods.exit_code = static_cast<int>(code->ToInt(0, 255));
  }
  if (const auto container = node.Find("container")) {
    if (action != "crash") container->Fail("`container` is for `do: crash`");
    pods.container = container->ToText();
  }
  return pods;
}

decltype(Fault::effect) ParseEffect(const Node& node, const Node& what, const Strings& saved) {
  const std::string& kind = what.key();
  if (kind == "requests" || kind == "calls") return ParseTraffic(node, what, saved);
  if (kind == "pods") return ParsePods(node, what, saved);
  if (kind == "jobs") {
    node.Require("do").ToChoice({"cancel"}, "job fault");
    return Fault::Cancellation{Filter::Parse(what, saved)};
  }
  if (kind == "image") {
    node.Require("do").ToChoice({"failPull"}, "image fault");
    return Fault::Pulls{Pattern::Parse(what, {Shape::Kind::kText}, saved)};
  }
  if (kind == "cacheLag") return Fault::CacheLag{what.ToDuration()};
  if (kind == "revokeToken") return Fault::RevokedToken{what.ToText()};
  if (kind == "deregistrationLag") return Fault::DeregistrationLag{what.ToDuration()};
  if (kind == "assignedJobsSkew") {
    return Fault::AssignedJobsSkew{static_cast<int>(what.ToInt(-1'000'000, 1'000'000))};
  }
  const std::string memory = what.ToChoice({"scaleSets", "runners", "sessions"}, "thing to forget");
  return Fault::Forgetting{memory == "scaleSets" ? github::Memory::kScaleSets
                           : memory == "runners" ? github::Memory::kRunners
                                                 : github::Memory::kSessions};
}

}  // namespace

Fault Fault::Parse(const Node& node, const Strings& saved) {
  const Node what = ReadFaultForm(node);
  Fault fault{.effect = ParseEffect(node, what, saved),
              .location = node.location(),
              .name = node.TextOr("name"),
              .after = node.FindDuration("after").value_or(Duration{}),
              .lasts = node.FindDuration("for")};
  if (fault.name == "all")
    node.Require("name").Fail("`heal: all` heals every fault; choose another name");
  const bool is_token = std::holds_alternative<RevokedToken>(fault.effect);
  fault.description = !fault.name.empty() ? fault.name : is_token ? what.key() : Brief(node.json());

  const bool has_victims = std::holds_alternative<Pods>(fault.effect) ||
                           std::holds_alternative<Cancellation>(fault.effect);
  if (const auto skip = node.Find("skip")) fault.skip = skip->ToInt(0, kMostStrikes);
  if (const auto times = node.Find("times")) fault.times = times->ToInt(1, kMostStrikes);
  if (has_victims && !fault.times && !fault.lasts) fault.times = 1;
  const bool selects = has_victims || std::holds_alternative<Traffic>(fault.effect);
  fault.must_strike = !FlagOr(node, "optional", !selects);
  return fault;
}

}  // namespace arcsim::sim
