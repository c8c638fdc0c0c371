#include "sim/findings/remedies.h"

#include <array>

#include "core/base/text.h"

namespace arcsim::sim {

std::string_view RemedyFor(std::string_view error) {
  struct Remedy {
    std::string_view wording;  // In lower case.
    std::string_view remedy;
  };
  // The first that fits wins, so the more telling wordings come first.
  constexpr auto kRemedies = std::to_array<Remedy>({
      {"injected by a fault", "heal the fault"},
      {"entry in nil map", "under resourceMeta, give some annotation wherever you give labels"},
      {"nil pointer",
       "check for a missing value; 0.11.0 needs listenerMetrics when metrics are on"},
      {"panic", "avoid the input that ARC panics on, or use a release that has the fix"},
      // The API server.
      {"exceeded quota", "raise the ResourceQuota, or lower maxRunners or the pod's requests"},
      {"failed quota", "give each container the requests and limits that the ResourceQuota counts"},
      {"violates podsecurity",
       "make the pod template meet the namespace's Pod Security level, or relax the level"},
      {"blockownerdeletion", "grant the controller update on the owner's finalizers subresource"},
      {"not currently held", "give the controller the rules listed, or the verb escalate on roles"},
      {"forbidden: user", "grant that verb, with the rule that the `forbidden` finding gives"},
      {"being terminated", "uninstall the scale set before deleting its namespace"},
      {"looking up service account", "create the ServiceAccount, or correct serviceAccountName"},
      {"failed calling webhook", "bring up the webhook's server, or remove its configuration"},
      {"is forbidden", "change what the API server refuses, or the policy that refuses it"},
      {"cannot unmarshal",
       "clear that field wherever it is stored in the old form, and apply the CRDs of the "
       "controller's release"},
      {"no matches for kind", "apply the CRDs of the controller's release"},
      {"invalid: status.",
       "apply the CRDs of the controller's release, as Helm does not upgrade them"},
      {"required value",
       "supply the field that the error names; if you did, a `pruned-field` finding says which CRD "
       "dropped it"},
      {"is invalid", "correct the field that the error names"},
      // Credentials and GitHub.
      {"failed to get kubernetes secret",
       "create the credentials Secret in the scale set's namespace"},
      {"no credentials provided",
       "give the Secret github_token, or github_app_id, github_app_installation_id and "
       "github_app_private_key"},
      {"private key", "put the App's whole PEM key in github_app_private_key"},
      {"invalid config url",
       "make githubConfigUrl the address of an enterprise, organization or repository"},
      {"rate limit",
       "wait for GitHub's hourly allowance to be renewed, or use credentials that are not shared"},
      {"bad credentials", "replace the GitHub credentials"},
      {"401 unauthorized", "replace the GitHub credentials"},
      {"not accessible by", "use credentials that may manage the runners of githubConfigUrl"},
      {"no runner scale set found",
       "GitHub no longer has the scale set that ARC knows, so uninstall it and install it again; "
       "if the uninstall sticks, remove its annotation runner-scale-set-id"},
      {"no runner group", "create the runner group, or correct runnerGroup"},
      {"deprecated", "use a newer runner image"},
      {"certificate", "give the scale set the server's CA, under githubServerTLS"},
      // Nodes.
      {"iam role",
       "annotate the pod's ServiceAccount with the role; for a listener, under "
       "resourceMeta.listenerServiceAccount"},
      {"failedmount", "create what the volume refers to"},
      {"failedscheduling",
       "add a node that the pod fits, or change its requests, selector or tolerations"},
      {"errimage", "correct the image's name, or the credentials for its registry"},
      {"outof", "leave the nodes room for what the scheduler places on them"},
      {"evicted", "give the pod requests that cover what it uses"},
      {"404 page not found", "apply the CRDs of the controller's release"},
      {"could not find the requested resource", "apply the CRDs of the controller's release"},
      {"ephemeralrunnersets.actions.github.com \"",
       "delete the AutoscalingListener, so that its successor names the runner set that there is"},
      {"not found", "create what the error says is missing"},
  });
  const std::string lower = Lower(error);
  for (const Remedy& known : kRemedies) {
    if (Contains(lower, known.wording)) return known.remedy;
  }
  return "put that error right, and ARC will try again by itself";
}

}  // namespace arcsim::sim
