// Finds requests that RBAC refuses, and still would. Other refusals, such as a quota's, show as the
// causes of other findings.

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/checker.h"
#include "sim/findings/rbac.h"

namespace arcsim::sim {
namespace {

// The right that a refused request lacked, which for an owner reference is not the request's own.
std::optional<event::ApiRequest> MissingRight(const State& state, event::ApiRequest request) {
  if (Contains(request.message, fmt::format("cannot {} ", request.verb))) return request;
  if (!Contains(request.message, "blockOwnerDeletion")) return std::nullopt;
  static const StringMap owners = {{"ephemeralrunnersets", "autoscalingrunnersets"},
                                   {"ephemeralrunners", "ephemeralrunnersets"},
                                   {"runnerreplicasets", "runnerdeployments"},
                                   {"runners", "runnerreplicasets"}};
  const kube::Key key{request.ns, request.name};
  if (const std::string& owner = Lookup(owners, request.resource); !owner.empty()) {
    request.resource = owner;
  } else if (state.Find("Runner", key) != nullptr) {
    request.group = "actions.summerwind.dev";
    request.resource = "runners";
  } else {
    request.group = "actions.github.com";
    request.resource =
        state.Find("EphemeralRunner", key) != nullptr ? "ephemeralrunners" : "autoscalinglisteners";
  }
  request.subresource = "finalizers";
  request.verb = "update";
  return request;
}

bool Allows(const kube::Object& role, const event::ApiRequest& right) {
  return std::ranges::any_of(Items(role.json(), "rules"),
                             [&](const Json& rule) { return RuleAllows(rule, right); });
}

// A binding that would grant the right, but for naming an account that does not exist.
std::optional<Explanation> WhyMisbound(const State& state, const event::ApiRequest& right) {
  for (const auto& [key, binding] : state.objects("RoleBinding")) {
    const kube::Object* role =
        state.Find("Role", {key.ns, Text(binding.json(), "roleRef", "name")});
    if (key.ns != right.ns || role == nullptr || !Allows(*role, right)) continue;
    for (const Json& subject : Items(binding.json(), "subjects")) {
      const std::string& ns = Text(subject, "namespace");
      const kube::Key account{ns.empty() ? key.ns : ns, Text(subject, "name")};
      if (Text(subject, "kind") != "ServiceAccount" ||
          state.Find("ServiceAccount", account) != nullptr)
        continue;
      return Explanation{
          {fmt::format("{}, which would grant it, names the ServiceAccount {}, and there is none",
                       Mention(binding), account.ToString())},
          "correct that binding's subject (in a scale set's values, controllerServiceAccount)"};
    }
  }
  return std::nullopt;
}

// Nothing if it has since been granted.
std::optional<Explanation> WhyRefused(const State& state, const event::ApiRequest& right) {
  Strings applying;
  for (const kube::Object& role : RolesOf(state, right)) {
    if (Allows(role, right)) return std::nullopt;
    applying.push_back(Mention(role));
  }
  std::string lack =
      applying.empty()
          ? "no role is bound to it there"
          : fmt::format("what is bound to it there ({}) does not grant that", Join(applying, ", "));
  std::string remedy =
      fmt::format("bind it to a {} with the rule {{apiGroups: [{}], resources: [{}], verbs: [{}]}}",
                  right.ns.empty() ? "ClusterRole" : "Role in " + right.ns, Quote(right.group),
                  ResourceOf(right), right.verb);
  auto misbound = WhyMisbound(state, right);
  if (!misbound) return Explanation{{std::move(lack)}, std::move(remedy)};
  misbound->remedy += ", or " + remedy;
  return misbound->Behind(std::move(lack));
}

bool StillMatters(const Inquiry& inquiry, const Evidence::FailingRequest& failing) {
  const event::ApiRequest& request = failing.request;
  if (request.pod.empty()) return true;
  const auto account = ServiceAccountOf(request.user);
  if (account && inquiry.state().Find("ServiceAccount", *account) == nullptr) return false;
  for (const auto& [key, scale_set] : inquiry.state().objects("AutoscalingRunnerSet")) {
    if (key.ns == request.ns && !scale_set.IsBeingDeleted()) return true;
  }
  // At the end of an uninstall, a last look at what has gone can find its Role gone too.
  constexpr std::int64_t kTeardownRefusals = 3;
  return (request.ns.empty() || failing.trouble.count > kTeardownRefusals) &&
         inquiry.IsCurrent(&failing.trouble);
}

class ForbiddenChecker final : public Checker {
 public:
  void Report(const Inquiry& inquiry, FindingList& findings) override {
    for (const auto& [kind, failing] : inquiry.evidence().failing_requests()) {
      const event::ApiRequest& request = failing.request;
      if (request.code != 403 || !StillMatters(inquiry, failing)) continue;
      const auto account = ServiceAccountOf(request.user);
      const auto add = [&](const std::string& summary, Explanation why) {
        findings.Add(
            {.id = "forbidden",
             .object = account ? "ServiceAccount " + account->ToString() : "User " + request.user,
             .summary = summary,
             .why = std::move(why),
             .likeness = summary,
             .count = failing.trouble.count});
      };
      if (Contains(request.message, "not currently held")) {
        add("It may not grant what it does not have", FromReport(failing.trouble.message));
      } else if (const auto right = MissingRight(inquiry.state(), request)) {
        if (auto why = WhyRefused(inquiry.state(), *right)) {
          add(fmt::format(
                  "{} cannot {} {} {}", right->user, right->verb, ResourceOf(*right),
                  right->ns.empty() ? "across the cluster" : "in the namespace " + right->ns),
              *std::move(why));
        }
      }
    }
  }
};

}  // namespace

std::unique_ptr<Checker> MakeForbiddenChecker() { return std::make_unique<ForbiddenChecker>(); }

}  // namespace arcsim::sim
