// Why the controller leaves an object as it is, or has deleted it.

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/rbac.h"

namespace arcsim::sim {
namespace {

bool RunsAs(const kube::Object& pod, const std::string& user) {
  return ServiceAccountOf(user) == kube::Key{pod.ns(), Text(pod.spec(), "serviceAccountName")};
}

Explanation WhyNoControllerPod(const Inquiry& inquiry, const kube::Object& object) {
  const std::string absent = "no ARC controller is running";
  for (const auto& [key, set] : inquiry.state().objects("ReplicaSet")) {
    const Trouble* warning = inquiry.evidence().LastWarning(set);
    if (inquiry.IsCurrent(warning) &&
        RunsControllerFor(At(set.spec(), "template", "spec"), object)) {
      return FromError(Mention(set), *warning).Behind(absent);
    }
  }
  return {{absent}, "install or start the controller, and uninstall it only after all its runners"};
}

std::optional<Explanation> WhyNoController(const Inquiry& inquiry, const kube::Object& object) {
  std::optional<Explanation> why;
  for (const kube::Object& pod : inquiry.ControllersFor(object)) {
    const std::string watched = FlagOf(pod, "watch-single-namespace");
    if (watched.empty() || watched == object.ns() || pod.ns() == object.ns()) {
      const auto stopped = WhyNotRunning(inquiry, pod);
      if (!stopped) return std::nullopt;
      why = stopped->Behind("the controller is not running");
    } else if (!why) {
      why = {{"no ARC controller watches the namespace " + object.ns(),
              fmt::format("the one in {} watches only {}", pod.ns(), watched)},
             fmt::format("install the scale set in {}, or change flags.watchSingleNamespace",
                         watched)};
    }
  }
  return why ? *std::move(why) : WhyNoControllerPod(inquiry, object);
}

// The latest of the controller's requests to be refused, in this namespace or the whole cluster.
const Evidence::FailingRequest* LatestRefusal(const Inquiry& inquiry, const kube::Object& object) {
  const Evidence::FailingRequest* latest = nullptr;
  for (const auto& [kind, failing] : inquiry.evidence().failing_requests()) {
    const event::ApiRequest& request = failing.request;
    const bool concerns =
        (request.ns.empty() || request.ns == object.ns()) &&
        std::ranges::count(inquiry.ControllersFor(object), request.pod, &kube::Object::name) > 0;
    if (!concerns || !inquiry.IsCurrent(&failing.trouble)) continue;
    if (latest == nullptr || failing.trouble.last > latest->trouble.last) latest = &failing;
  }
  return latest;
}

}  // namespace

Explanation WhyUnattended(const Inquiry& inquiry, const kube::Object& object) {
  if (auto absent = WhyNoController(inquiry, object)) return *std::move(absent);
  if (const Trouble* error = inquiry.evidence().ReconcileError(object); inquiry.IsCurrent(error)) {
    return FromError("reconciling it", *error);
  }
  if (const auto* failing = LatestRefusal(inquiry, object)) {
    return FromError(fmt::format("the controller's request to {} {}", failing->request.verb,
                                 ResourceOf(failing->request)),
                     failing->trouble);
  }
  if (auto why = WhyCallsFail(inquiry, object.label("actions.github.com/scale-set-name"))) {
    return *std::move(why);
  }
  for (const kube::Object& pod : inquiry.ControllersFor(object)) {
    const Trouble* error = inquiry.evidence().LastError(pod.key());
    // An error about some other object explains nothing of this one.
    if (inquiry.IsCurrent(error) && !error->message.starts_with("Reconciler error")) {
      return FromError("the controller", *error);
    }
  }
  return {.causes = {"the controller has not acted on it, and has logged no error"},
          .remedy = "restart the controller, which makes it look at every object again",
          .tentative = true};
}

Explanation WhyDeleted(const Inquiry& inquiry, const Lives::Deletion& deletion) {
  const kube::Object& scale_set = deletion.object;
  const auto runs_as_deleter = [&](const kube::Object& pod) { return RunsAs(pod, deletion.user); };
  if (std::ranges::none_of(inquiry.ControllersFor(scale_set), runs_as_deleter)) {
    return {
        {fmt::format("{} deleted {}", deletion.user, Mention(scale_set))},
        "install it again once it has gone; an install over one that is Terminating goes with it"};
  }
  return {
      {"the controller deleted " + Mention(scale_set),
       fmt::format("its label app.kubernetes.io/version, {}, did not match the version of the "
                   "controller that was running",
                   Quote(scale_set.label("app.kubernetes.io/version")))},
      "install it again, from the chart of the controller's own version; upgrade the controller "
      "first, and the scale set once that has rolled out"};
}

std::optional<Explanation> WhyCallsFail(const Inquiry& inquiry, const std::string& scale_set) {
  const Trouble* oldest = nullptr;
  for (const std::string& name : {scale_set, std::string()}) {
    for (const auto& [operation, trouble] : inquiry.evidence().TrafficOf(name).failing_calls) {
      if (!inquiry.IsCurrent(&trouble)) continue;
      if (oldest == nullptr || trouble.first < oldest->first) oldest = &trouble;
    }
  }
  if (oldest == nullptr) return std::nullopt;
  return FromReport(oldest->message);
}

}  // namespace arcsim::sim
