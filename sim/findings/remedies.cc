#include "sim/findings/remedies.h"

#include <array>

#include "core/base/text.h"

namespace arcsim::sim {

reports::Remedy RemedyFor(std::string_view error) {
  struct KnownError {
    std::string_view phrase;  // In lower case.
    reports::RemedyCode remedy;
  };
  // The first match wins, so the more specific phrases come first.
  static constexpr auto kKnownErrors = std::to_array<KnownError>({
      {"injected by a fault", "heal-fault"},
      {"entry in nil map", "annotate-with-labels"},
      {"nil pointer", "supply-missing-value"},
      {"panic", "avoid-panic"},
      // Images and job containers.
      {"invalid reference format", "correct-image-name"},
      {"runasnonroot and image", "set-run-as-user"},
      {"breaks non-root policy", "set-run-as-user"},
      {"must not run interactively", "allow-run-as-root"},
      {"read-only file system", "make-home-writable"},
      {"permission denied (are you root?)", "make-dind-privileged"},
      {"cannot connect to the docker daemon", "make-dind-privileged"},
      {"without a job container", "add-job-container"},
      {"needs the following permissions", "grant-hook-permissions"},
      {"actions_runner_container_hooks to the path", "update-runner-image"},
      {"enoent", "mount-hook-template"},
      // The network.
      {"proxyconnect", "correct-proxy"},
      {"proxy authentication required", "correct-proxy"},
      {"i/o timeout", "set-proxy"},
      {"http request timed out", "set-proxy"},
      {"send request: context deadline exceeded", "check-route-to-github"},
      {"error: forbidden", "exempt-api-server-from-proxy"},
      {"ssl connection could not", "mount-ca-in-runner"},
      // The API server.
      {"exceeded quota", "raise-quota"},
      {"failed quota", "set-requests-and-limits"},
      {"violates podsecurity", "meet-pod-security"},
      {"blockownerdeletion", "grant-finalizers-update"},
      {"not currently held", "grant-escalation"},
      {"forbidden: user", "grant-verb"},
      {"being terminated", "uninstall-before-namespace"},
      {"looking up service account", "create-service-account"},
      {"failed calling webhook", "restore-webhook"},
      {"is forbidden", "change-request-or-policy"},
      {"cannot unmarshal", "clear-field-and-apply-crds"},
      {"no matches for kind", "apply-crds"},
      {"invalid: status.", "upgrade-crds"},
      {"required value", "supply-field"},
      {"is invalid", "correct-field"},
      // Credentials and GitHub.
      {"failed to get kubernetes secret", "create-credentials-secret"},
      {"no credentials provided", "add-credentials"},
      {"private key", "correct-private-key"},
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
  const std::string lower = Lower(error);
  for (const KnownError& known : kKnownErrors) {
    if (Contains(lower, known.phrase)) return {known.remedy};
  }
  return {"fix-error"};
}

}  // namespace arcsim::sim
