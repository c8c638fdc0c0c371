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
