#include "sim/findings/remedies.h"

#include <array>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

struct KnownError {
  std::string_view phrase;  // In lower case.
  reports::RemedyCode remedy;
  std::optional<reports::CauseCode> cause;
};

// The first match wins, so the more specific phrases come first.
constexpr auto kKnownErrors = std::to_array<KnownError>({
    {"injected by a fault", "heal-fault"},
    {"entry in nil map", "annotate-with-labels"},
    {"nil pointer", "supply-missing-value"},
    {"histogram buckets", "correct-listener-metrics"},
    {"duplicate label names", "correct-listener-metrics"},
    {"panic", "avoid-panic"},
    // ARC's own settings.
    {"invalid log level", "correct-controller-flag"},
    {"--log-level", "correct-controller-flag"},
    {"invalid log format", "correct-controller-flag"},
    {"--workqueue-rate-limiter", "correct-controller-flag"},
    {"listen tcp", "correct-controller-flag"},
    {"flag provided but not defined", "match-chart-and-image"},
    {"listener_config_path", "check-image-and-command"},
    {"cannot be greater than maxrunners", "correct-runner-limits"},
    {"leader election lost", "speed-up-api-server"},
    {"found by name belongs to runner scale set", "remove-finalizer"},
    {"no new finalizers can be added", "remove-finalizer"},
    {"active session", "wait-for-session"},
    // Images and job containers.
    {"invalid reference format", "correct-image-name"},
    {"runasnonroot and image", "set-run-as-user"},
    {"breaks non-root policy", "set-run-as-user"},
    {"must not run interactively", "allow-run-as-root"},
    {"read-only file system", "make-home-writable"},
    {"permission denied (are you root?)", "make-dind-privileged"},
    {"cannot connect to the docker daemon", "wait-for-docker"},
    {"-workflow\" already exists", "shorten-scale-set-name", "workflow-pod-names-collide"},
    {"without a job container", "add-job-container"},
    {"needs the following permissions", "grant-hook-permissions"},
    {"actions_runner_container_hooks to the path", "update-runner-image"},
    {"enoent", "mount-hook-template"},
    // The network.
    {"failed to parse proxy", "correct-proxy"},
    {"proxyconnect", "correct-proxy"},
    {"proxy authentication required", "correct-proxy"},
    {"i/o timeout", "set-proxy"},
    {"http request timed out", "set-proxy"},
    {"send request: context deadline exceeded", "check-route-to-github"},
    {"connection reset by peer", "restore-connection"},
    {"client.timeout exceeded", "restore-connection"},
    {"within the allotted timeout", "speed-up-api-server"},
    {"}, error: context deadline exceeded", "speed-up-api-server"},
    {"error: forbidden", "exempt-api-server-from-proxy"},
    {"ssl connection could not", "mount-ca-in-runner"},
    // The API server.
    {"exceeded quota", "raise-quota"},
    {"failed quota", "set-requests-and-limits"},
    {"violates podsecurity", "meet-pod-security"},
    {"blockownerdeletion", "grant-finalizers-update"},
    {"not currently held", "grant-escalation"},
    {"forbidden: user", "grant-verb"},
    {"being terminated", "remove-finalizers-in-terminating-namespace"},
    {"looking up service account", "create-service-account"},
    {"failed calling webhook", "restore-webhook"},
    {"is forbidden", "change-request-or-policy"},
    {"cannot unmarshal", "clear-field-and-apply-crds"},
    {"no matches for kind", "apply-crds"},
    {"invalid: status.", "apply-crds"},
    {"volumeclaimtemplate.spec.accessmodes: required", "set-work-volume-claim",
     "work-volume-claim-missing"},
    {"volumeclaimtemplate.spec: required", "set-work-volume-claim", "work-volume-claim-missing"},
    {"required value", "supply-field"},
    {"is invalid", "correct-field"},
    // Credentials and GitHub.
    {"failed to get kubernetes secret", "create-credentials-secret"},
    {"no credentials provided", "add-credentials"},
    {"must provide secret", "add-credentials"},
    {"pat nor github app", "add-credentials"},
    {"pat and github app", "add-credentials"},
    {"e+0", "quote-app-ids", "id-in-exponent-form"},
    {"strconv.parseint", "correct-app-ids"},
    {"private key", "correct-private-key"},
    {"pem encoded", "correct-private-key"},
    {"asn1: structure", "correct-private-key"},
    {"crypto/rsa", "correct-private-key"},
    {"_id is not set", "correct-key-vault"},
    {"cert path", "correct-key-vault"},
    {"vault type", "correct-key-vault"},
    {"secret value is nil", "correct-key-vault"},
    {"failed to parse url", "correct-config-url"},
    {"githubconfigurl is not provided", "correct-config-url"},
    {"invalid repository name", "correct-config-url"},
    {"invalid config url", "correct-config-url"},
    {"runners can register in", "slow-registrations"},
    {"runner group is full", "use-more-runner-groups"},
    {"name can have at most", "shorten-runner-name"},
    {"rate limit", "wait-for-rate-limit"},
    {"bad credentials", "replace-credentials"},
    {"401 unauthorized", "replace-credentials"},
    {"not accessible by", "widen-credentials"},
    {"no runner scale set found", "reinstall-lost-scale-set"},
    {"no runner group", "create-runner-group"},
    {"deprecated", "update-runner-image"},
    {"certificate", "add-server-ca"},
    {"is not found in configmap", "add-server-ca"},
    {"configmapkeyref", "add-server-ca"},
    // Nodes.
    {"iam role", "annotate-iam-role"},
    {"multi-attach", "share-volume-or-node"},
    {"volume capabilities", "use-supported-access-mode"},
    {"persistentvolume's node affinity", "add-node-in-volume-zone"},
    {"available persistent volumes", "add-persistent-volume"},
    {"persistentvolumeclaim \"", "create-volume-source"},
    {"pod anti-affinity rules", "relax-pod-rules"},
    {"pods anti-affinity rules", "relax-pod-rules"},
    {"pod affinity rules", "relax-pod-rules"},
    {"topology spread", "relax-pod-rules"},
    {"failedmount", "create-volume-source"},
    {"failedscheduling", "make-pod-schedulable"},
    {"errimage", "correct-image"},
    {"outof", "leave-room-on-nodes"},
    {"evicted", "raise-requests"},
    {"404 page not found", "apply-crds"},
    {"could not find the requested resource", "apply-crds"},
    {"ephemeralrunnersets.actions.github.com \"", "delete-stale-listener"},
    {"not found", "create-missing-object"},
});

const KnownError* FindKnownError(std::string_view error) {
  const std::string lower = Lower(error);
  for (const KnownError& known : kKnownErrors) {
    if (Contains(lower, known.phrase)) return &known;
  }
  return nullptr;
}

}  // namespace

reports::Remedy RemedyFor(std::string_view error) {
  const KnownError* known = FindKnownError(error);
  return {known != nullptr ? known->remedy : reports::RemedyCode("fix-error")};
}

std::optional<reports::CauseCode> CauseBehind(std::string_view error) {
  const KnownError* known = FindKnownError(error);
  return known != nullptr ? known->cause : std::nullopt;
}

}  // namespace arcsim::sim
