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
      {"panic", "avoid the input that ARC panics on, or use a release that has the fix"},
      {"exceeded quota", "raise the ResourceQuota, or lower maxRunners or the pod's requests"},
      {"violates podsecurity", "make the pod template meet the namespace's Pod Security level, or relax the level"},
      {"blockownerdeletion", "grant the controller update on the owner's finalizers subresource"},
      {"cannot unmarshal", "apply the CRDs of the controller's release, and delete the objects stored in the old form"},
      {"forbidden: user", "grant the verb; the `forbidden` finding gives the rule"},
      {"being terminated", "uninstall the scale set before deleting its namespace"},
      {"forbidden", "change what the API server refuses"},
      {"is invalid", "correct the field that the error names"},
      {"failed to get kubernetes secret", "create the credentials Secret in the scale set's namespace, and let the controller read it"},
      {"rate limit", "wait for GitHub's allowance to be renewed, or make fewer calls"},
      {"401", "replace the GitHub credentials"},
      {"active session", "run one listener for each scale set; an abandoned session lapses by itself"},
      {"runnerscalesetnotfound", "reinstall the scale set, since GitHub no longer has the one that ARC knows"},
      {"no runner group", "create the runner group, or correct runnerGroup"},
      {"iam role", "annotate the pod's ServiceAccount with the role; for a listener, under resourceMeta.listenerServiceAccount"},
      {"failedmount", "create what the volume refers to"},
      {"failedscheduling", "add a node that the pod fits, or change its requests, selector or tolerations"},
      {"pull", "correct the image's name, or the credentials for its registry"},
      {"deprecated", "use a newer runner image"},
      {"not found", "create what the error says is missing"},
  });
  const std::string lower = Lower(error);
  for (const Remedy& known : kRemedies) {
    if (Contains(lower, known.wording)) return known.remedy;
  }
  return "put that error right, and ARC will try again by itself";
}

}  // namespace arcsim::sim
