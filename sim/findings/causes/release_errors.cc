// Errors that read as the user's mistake, but that some releases of ARC bring about themselves.

#include "controller/names/kinds.h"
#include "controller/releases/chart_traits.h"
#include "controller/releases/listener_traits.h"
#include "controller/releases/reconciler_traits.h"
#include "core/base/text.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/running_release.h"

namespace arcsim::sim {
namespace {

using releases::Release;

// Whether the API server refused a label whose value is the last or only part of githubConfigUrl.
bool RefusesLabelFromUrl(const std::string& error, const kube::Object& object) {
  return std::ranges::any_of(
      Split(Text(object.spec(), "githubConfigUrl"), '/'), [&](const std::string& part) {
        return !part.empty() && Contains(error, "metadata.labels: Invalid value: " + Quote(part));
      });
}

bool KeepsListenerConfig(const Release& release) {
  const releases::ReconcilerTraits traits = releases::ReconcilerTraitsOf(release);
  return !traits.deletes_config_with_listener && !traits.repairs_listener_config;
}

// Whether the listener's copy of the token differs from the scale set's. A dump has neither.
bool HasOldToken(const Snapshot& snapshot, const scaleset::Listener& listener) {
  const kube::Object* copy = snapshot.state().Find(kube::kSecrets.kind, listener.config_key());
  const kube::Object* source = snapshot.state().Find(
      kube::kSecrets.kind, {listener.scale_set().ns, listener.github().secret_name()});
  if (copy == nullptr || source == nullptr) return false;
  const std::string token = kube::SecretValue(*source, "github_token").value_or("");
  const std::string config = kube::SecretValue(*copy, "config.json").value_or("");
  return !token.empty() && !Contains(config, Quote(token));
}

}  // namespace

Explanation BlameRelease(const Snapshot& snapshot, const kube::Object& object, Explanation why) {
  const std::string error = Text(why.causes.back().evidence, "error");
  const auto fixed_by = [&](HasBug has_bug) {
    return FixingRelease(ControllerReleaseFor(snapshot, object), has_bug);
  };
  const auto blame = [&](Cause cause, Remedy remedy) {
    why.causes.push_back(std::move(cause));
    why.remedy.front() = std::move(remedy);
  };
  const std::string name = KindAndName(object);
  if (RefusesLabelFromUrl(error, object)) {
    if (const auto fix = fixed_by(
            [](const Release& r) { return !releases::ReconcilerTraitsOf(r).trims_url_labels; }))
      blame({"label-made-from-url", name}, {"use-later-release", *fix});
  } else if (Contains(error, R"(Not found: "dind-sock")")) {
    if (const auto fix = fixed_by(
            [](const Release& r) { return releases::ChartTraitsOf(r).stray_dind_sidecar; }))
      blame({"chart-adds-dind", name}, {"use-later-release", *fix});
  } else if (why.remedy.front().code == RemedyCode("reinstall-lost-scale-set")) {
    const auto release = ControllerReleaseFor(snapshot, object);
    if (release && releases::ReconcilerTraitsOf(*release).registers_missing_scale_set_again)
      why.remedy.front() = {"register-lost-scale-set"};
  } else if (why.remedy.front().code == RemedyCode("replace-credentials") &&
             object.kind() == names::kListeners.kind) {
    const scaleset::Listener listener(object);
    if (const auto fix = fixed_by(KeepsListenerConfig); fix && HasOldToken(snapshot, listener)) {
      const std::string secret = KindAndName(kube::kSecrets.kind, listener.config_key());
      Json evidence = *fix;
      evidence["secret"] = secret;
      blame({"listener-config-stale", secret}, {"delete-listener-config", std::move(evidence)});
    }
  }
  return why;
}

Remedy RemedyForPanic(const Snapshot& snapshot, const kube::Key& pod, const std::string& error) {
  if (const auto listener = snapshot.FindListener(pod);
      listener && Contains(error, "nil pointer")) {
    if (const auto fix =
            FixingRelease(ControllerReleaseFor(snapshot, *listener), [](const Release& r) {
              return releases::ListenerTraitsOf(r).requires_listener_metrics;
            }))
      return {"set-listener-metrics", *fix};
  }
  return RemedyFor("panic: " + error);
}

}  // namespace arcsim::sim
