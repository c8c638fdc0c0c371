#include "controller/scaleset/objects/runner_objects.h"

#include "controller/names/hashes.h"
#include "controller/names/keys.h"
#include "controller/runtime/panic.h"
#include "controller/scaleset/api/typed.h"
#include "controller/scaleset/objects/metadata.h"
#include "controller/scaleset/objects/secrets.h"

namespace arcsim::scaleset {
namespace {

void AppendRunnerEnv(const Settings& settings, const Runner& runner, Json& env) {
  env.push_back(EnvFromSecret("ACTIONS_RUNNER_INPUT_JITCONFIG", runner.name(), "jitToken"));
  env.push_back({{"name", "GITHUB_ACTIONS_RUNNER_EXTRA_USER_AGENT"},
                 {"value", "actions-runner-controller/" + settings.build_version}});
  if (settings.traits.outdated_runners) {
    static const SharedJson kExitCode =
        Share({{"name", "ACTIONS_RUNNER_RETURN_VERSION_DEPRECATED_EXIT_CODE"}, {"value", "1"}});
    env.push_back(*kExitCode);
  }
  const std::string& proxy_secret = Text(runner.spec(), "proxySecretRef");
  if (proxy_secret.empty()) return;
  if (runner.github().proxy().is_null()) throw runtime::Panic::NilPointer();
  AppendProxyEnv(runner.github().proxy(), proxy_secret, env);
}

}  // namespace

Result<Json> NewRunner(const Settings& settings, const RunnerSet& runner_set) {
  Json runner = NewGeneratedObject(runner_set.name() + "-runner-", runner_set);
  Json& metadata = runner["metadata"];
  Json& labels = metadata["labels"] = AsEntries(runner_set.labels());
  if (settings.traits.always_labels_runner_component || Has(labels, names::kComponentLabel)) {
    labels[names::kComponentLabel] = "runner";
  }
  Json& annotations = metadata["annotations"] = runner_set.annotations();
  annotations[names::kPatchIdAnnotation] = std::to_string(runner_set.patch_id());
  if (settings.traits.updates_in_place) {
    annotations[names::kRevisionAnnotation] = std::to_string(runner_set.revision());
  }
  if (settings.traits.creates_runners_with_finalizers) {
    metadata["finalizers"] = Json::array({names::kRunnerFinalizer, names::kRegistrationFinalizer});
  }
  ApplyResourceMeta(settings, At(runner_set.spec(), "ephemeralRunnerMetadata"), runner);

  ARCSIM_ASSIGN(runner["spec"], TypedRunnerSpec(runner_set.runner_spec(), settings));
  if (!runner_set.github().proxy().is_null()) {
    runner["spec"]["proxySecretRef"] = runner_set.proxy_key().name;
  }
  return runner;
}

Json NewJitSecret(const Settings& settings, const Runner& runner, const StringMap& data) {
  Json secret = NewObject(runner.key(), runner);
  ApplyResourceMeta(settings, At(runner.spec(), "ephemeralRunnerConfigSecretMetadata"), secret);
  secret["data"] = EncodeSecretData(data);
  return secret;
}

Json NewRunnerPod(const Settings& settings, const Runner& runner, const kube::Object& jit_secret) {
  Json pod = NewObject(runner.key(), runner);
  Json& metadata = pod["metadata"];
  const Json& wanted = At(runner.spec(), "metadata");
  metadata["annotations"] = Overlaid(runner.annotations(), At(wanted, "annotations"));
  Json& labels = metadata["labels"] = Overlaid(runner.labels(), At(wanted, "labels"));
  labels[names::kRunnerPodLabel] = "True";
  // ARC resets its hasher for each input, so only the last one, the Secret's data, counts.
  labels[names::kPodHashLabel] = names::ContentHash(At(jit_secret.json(), "data"));

  Json& spec = pod["spec"] = AsEntries(runner.pod_spec());
  for (Json& container : spec["containers"]) {
    if (Text(container, "name") != names::kRunnerContainer) continue;
    Json& env = container["env"];
    if (!env.is_array()) env = Json::array();
    AppendRunnerEnv(settings, runner, env);
  }
  return pod;
}

Json NewProxySecret(const kube::Key& key, const kube::Object& owner, const kube::Key& scale_set,
                    const actions::ProxySettings& proxy) {
  Json secret = NewObject(key, owner);
  secret["metadata"]["labels"] = ScaleSetNameLabels(scale_set);
  secret["data"] = EncodeSecretData(
      {{"http_proxy", proxy.http}, {"https_proxy", proxy.https}, {"no_proxy", proxy.no_proxy}});
  return secret;
}

}  // namespace arcsim::scaleset
