#include "sim/findings/inquiry.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/remedies.h"

namespace arcsim::sim {
namespace {

bool IsControllerPod(const kube::Object& pod, bool legacy) {
  return std::ranges::any_of(Items(pod.spec(), "containers"), [&](const Json& container) {
    return legacy ? Contains(Text(container, "image"), "actions-runner-controller")
                  : ContainsText(At(container, "args"), "--auto-scaling-runner-set-only");
  });
}

// Whether a controller's pod was told to look at this namespace.
bool Watches(const kube::Object& pod, const std::string& ns) {
  constexpr std::string_view kFlag = "--watch-single-namespace=";
  for (const Json& container : Items(pod.spec(), "containers")) {
    for (const std::string& argument : ToStrings(At(container, "args"))) {
      if (argument.starts_with(kFlag)) return argument.substr(kFlag.size()) == ns || pod.ns() == ns;
    }
  }
  return true;
}

Explanation FromReport(std::string report) {
  std::string remedy(RemedyFor(report));
  return {{std::move(report)}, std::move(remedy)};
}

}  // namespace

Explanation Explanation::Behind(std::string effect) const {
  Explanation longer = *this;
  longer.causes.insert(longer.causes.begin(), std::move(effect));
  return longer;
}

std::string Explanation::ToString() const {
  return fmt::format("{}. Remedy: {}.", Trim(Join(causes, ", because "), ". \n"), remedy);
}

std::string Mention(const kube::Object& object) { return object.kind() + " " + object.key().ToString(); }

const std::string& ScaleSetName(const kube::Object& scale_set) {
  const std::string& name = Text(scale_set.spec(), "runnerScaleSetName");
  return name.empty() ? scale_set.name() : name;
}

std::vector<kube::Object> Inquiry::OwnedBy(const kube::Object& owner, std::string_view kind) const {
  std::vector<kube::Object> owned;
  for (const auto& [key, object] : state_.objects(kind)) {
    if (Text(object.controller(), "uid") == owner.uid()) owned.push_back(object);
  }
  return owned;
}

const kube::Object* Inquiry::ListenerOf(const kube::Object& scale_set) const {
  for (const auto& [key, listener] : state_.objects("AutoscalingListener")) {
    const kube::Key served{Text(listener.spec(), "autoscalingRunnerSetNamespace"),
                           Text(listener.spec(), "autoscalingRunnerSetName")};
    if (served == scale_set.key()) return &listener;
  }
  return nullptr;
}

const event::Runner* Inquiry::RegistrationOf(const kube::Object& runner) const {
  if (!registrations_) {
    registrations_.emplace();
    for (const auto& [id, registration] : state_.runners()) (*registrations_)[registration.name] = &registration;
  }
  const auto found = registrations_->find(runner.name());
  return found != registrations_->end() ? found->second : nullptr;
}

const event::Job* Inquiry::JobRunningOn(const std::string& runner) const {
  if (!running_jobs_) {
    running_jobs_.emplace();
    for (const auto& [id, job] : state_.jobs()) {
      if (job.state == event::JobState::kRunning) (*running_jobs_)[job.runner] = &job;
    }
  }
  const auto found = running_jobs_->find(runner);
  return found != running_jobs_->end() ? found->second : nullptr;
}

Explanation FromError(const std::string& who, const Trouble& error) {
  Explanation explanation = FromReport(error.message);
  explanation.causes[0] = fmt::format("{} fails with: {}", who, error.message);
  return explanation;
}

std::optional<Explanation> Inquiry::WhyNoController(const kube::Object& object) const {
  const bool legacy = object.api_version().starts_with("actions.summerwind.dev");
  const auto [pods, first_asked] = controller_pods_.try_emplace(legacy);
  if (first_asked) {
    for (const auto& [key, pod] : state_.objects("Pod")) {
      if (IsControllerPod(pod, legacy)) pods->second.push_back(pod);
    }
  }
  std::optional<Explanation> why =
      Explanation{{pods->second.empty() ? "no ARC controller is running"
                                        : "no ARC controller watches the namespace " + object.ns()},
                  "install or start a controller for it; always uninstall scale sets before their controller"};
  for (const kube::Object& pod : pods->second) {
    if (!Watches(pod, object.ns())) continue;
    why = WhyNotRunning(pod);
    if (!why) return std::nullopt;
    why = why->Behind("the controller is not running");
  }
  return why;
}

Explanation Inquiry::WhyUnattended(const kube::Object& object) const {
  if (auto absent = WhyNoController(object)) return *std::move(absent);
  if (const Trouble* error = evidence_.ReconcileError(now_, object)) {
    return FromError("reconciling " + Mention(object), *error);
  }
  if (const auto* failing = evidence_.LatestFailingRequest(now_, object.ns())) {
    return FromError(fmt::format("the request to {} {}", failing->request.verb, failing->request.resource),
                     failing->trouble);
  }
  if (const auto call = evidence_.FailingCall(now_, object.label("actions.github.com/scale-set-name"))) {
    return FromError("a call to GitHub", *call);
  }
  for (const auto& [legacy, pods] : controller_pods_) {
    for (const kube::Object& pod : pods) {
      const Trouble* error = evidence_.LastError(pod.key());
      if (error != nullptr && now_ - error->last <= kLongestRetry) return FromError("the controller", *error);
    }
  }
  return {{"the controller has not acted on it, and has logged no error"},
          "restart the controller, which makes it look at every object again"};
}

std::optional<Explanation> Inquiry::WhyNotRunning(const kube::Object& pod) const {
  const std::string& phase = Text(pod.status(), "phase");
  const Json* stopped = nullptr;
  for (const Json& container : Items(pod.status(), "containerStatuses")) {
    if (stopped == nullptr && !Has(container, "state", "running")) stopped = &container;
  }
  if (phase == "Running" && stopped == nullptr) return std::nullopt;

  std::string effect = fmt::format("{} is {}", Mention(pod), phase);
  if (Has(pod.status(), "reason")) {
    return Explanation{{fmt::format("{} ({}), and ARC has not replaced it", effect, Text(pod.status(), "reason"))},
                       "delete the pod, or use a release that replaces such pods"};
  }
  if (stopped != nullptr && Has(*stopped, "state", "terminated")) {
    effect += fmt::format(" after exit code {}", Int(*stopped, "state", "terminated", "exitCode"));
  } else if (stopped != nullptr) {
    effect += fmt::format(" ({})", Text(*stopped, "state", "waiting", "reason"));
  }
  const Trouble* error = evidence_.LastError(pod.key());
  const Trouble* warning = evidence_.LastWarning(pod);
  if (error != nullptr && (warning == nullptr || phase != "Pending")) {
    return FromError("its program", *error).Behind(effect);
  }
  if (warning == nullptr) return Explanation{{effect}, "look at the pod's status and Events"};
  // The kubelet's later Events say only that it is backing off; the status still says from what.
  const std::string waiting = stopped != nullptr ? Text(*stopped, "state", "waiting", "message") : "";
  return FromReport("Kubernetes reports " + (waiting.empty() ? warning->message : waiting)).Behind(effect);
}

std::optional<Explanation> Inquiry::WhyUnfit(const kube::Object& runner) const {
  const event::Runner* registration = RegistrationOf(runner);
  if (registration != nullptr && registration->online) return std::nullopt;
  const std::string remove = fmt::format("delete the {}, and ARC will make another", runner.kind());
  if (Text(runner.status(), "phase") == "Failed" && Has(runner.status(), "message")) {
    Explanation failed = FromReport("ARC gave it up with: " + Text(runner.status(), "message"));
    failed.remedy += "; then " + remove;
    return failed.Behind("it is Failed, and a Failed runner keeps its place");
  }
  const kube::Object* pod = state_.Find("Pod", runner.key());
  if (pod == nullptr) {
    const Trouble* error = evidence_.LastError(runner.key());
    const bool pods_fail = error != nullptr && !At(runner.status(), "failures").empty();
    if (pods_fail) return FromError("each of its pods", *error).Behind("it has no pod");
    const auto* refused = evidence_.LatestFailingRequest(now_, runner.ns());
    if (refused != nullptr && refused->request.resource == "pods") {
      return FromError("creating it", refused->trouble).Behind("it has no pod");
    }
    return WhyUnattended(runner).Behind("it has no pod");
  }
  if (auto why = WhyNotRunning(*pod)) return why;

  Explanation why{{"its runner has stopped answering GitHub, and ARC looks only at the pod"}, remove};
  if (const Trouble* error = evidence_.LastError(runner.key())) {
    why.causes[0] = "its runner fails with: " + error->message;
  }
  if (pod->IsBeingDeleted()) why.causes[0] = "its pod is Terminating, and its node has not confirmed that";
  return why.Behind(registration == nullptr ? "its pod is Running, but GitHub has no such runner"
                                            : "its pod is Running, but GitHub sees it as offline");
}

}  // namespace arcsim::sim
