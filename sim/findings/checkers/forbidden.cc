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
                                   {"serviceaccounts", "autoscalinglisteners"}};
  const bool of_runner = state.Find("EphemeralRunner", {request.ns, request.name}) != nullptr;
  const std::string& owner = Lookup(owners, request.resource);
  request.resource = !owner.empty() ? owner : of_runner ? "ephemeralrunners" : "autoscalinglisteners";
  request.group = "actions.github.com";
  request.subresource = "finalizers";
  request.verb = "update";
  return request;
}

class ForbiddenChecker final : public Checker {
 public:
  void Report(const Inquiry& inquiry, FindingList& findings) const override {
    for (const auto& [kind, failing] : inquiry.evidence().failing_requests()) {
      if (failing.request.code != 403 || !IsCurrent(inquiry, failing)) continue;
      const auto account = ServiceAccountOf(failing.request.user);
      const std::string who = account ? "ServiceAccount " + account->ToString() : "User " + failing.request.user;
      if (Contains(failing.request.message, "not currently held")) {
        findings.Add("forbidden", who, "It may not grant what it does not have",
                     {{failing.trouble.message}, "give it the rules listed, or the verb escalate on roles"}, "",
                     failing.trouble.count);
      } else if (const auto right = MissingRight(inquiry.state(), failing.request)) {
        ReportMissing(inquiry.state(), who, *right, failing.trouble.count, findings);
      }
    }
  }

 private:
  static bool IsCurrent(const Inquiry& inquiry, const Evidence::FailingRequest& failing) {
    const event::ApiRequest& request = failing.request;
    if (request.pod.empty()) return true;
    const auto account = ServiceAccountOf(request.user);
    if (account && inquiry.state().Find("ServiceAccount", *account) == nullptr) return false;
    // At the end of an uninstall, a last look at what has gone can find its Role gone too.
    constexpr std::int64_t kTeardownRefusals = 3;
    const auto& scale_sets = inquiry.state().objects("AutoscalingRunnerSet");
    const bool in_use = request.ns.empty() || std::ranges::any_of(scale_sets, [&](const auto& entry) {
                          return entry.first.ns == request.ns && !entry.second.IsBeingDeleted();
                        });
    return (in_use || failing.trouble.count > kTeardownRefusals) && inquiry.now() - failing.trouble.last <= kLongestRetry;
  }

  static void ReportMissing(const State& state, const std::string& who, const event::ApiRequest& right,
                            std::int64_t count, FindingList& findings) {
    Strings applying;
    for (const kube::Object& role : RolesOf(state, right)) {
      const auto allows = [&](const Json& rule) { return RuleAllows(rule, right); };
      if (std::ranges::any_of(Items(role.json(), "rules"), allows)) return;
      applying.push_back(Mention(role));
    }
    const std::string where = right.ns.empty() ? "across the cluster" : "in the namespace " + right.ns;
    const std::string rule = fmt::format("{{apiGroups: [{}], resources: [{}], verbs: [{}]}}", Quote(right.group),
                                         ResourceOf(right), right.verb);
    findings.Add("forbidden", who, fmt::format("{} cannot {} {} {}", right.user, right.verb, ResourceOf(right), where),
                 {{applying.empty() ? "no role is bound to it there" : "that is not granted by what is bound to it there, " + Join(applying, " and ")},
                  fmt::format("bind it to a {} with the rule {}", right.ns.empty() ? "ClusterRole" : "Role in " + right.ns, rule)},
                 "", count);
  }
};

}  // namespace

std::unique_ptr<Checker> MakeForbiddenChecker() { return std::make_unique<ForbiddenChecker>(); }

}  // namespace arcsim::sim
