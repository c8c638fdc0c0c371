#include "fakes/cluster/storage/matching.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/kube/quantity.h"
#include "core/kube/selector.h"

namespace arcsim::cluster {

std::string_view DiskTopologyKey(const kube::Object& storage_class) {
  const std::string& provisioner = Text(storage_class.json(), "provisioner");
  if (IsOneOf(provisioner, {kBuiltInProvisioner, "ebs.csi.aws.com", "ebs.csi.eks.amazonaws.com",
                            "pd.csi.storage.gke.io", "disk.csi.azure.com", "kubernetes.io/aws-ebs",
                            "kubernetes.io/gce-pd", "kubernetes.io/azure-disk"})) {
    return kZoneLabel;
  }
  return IsOneOf(provisioner, {"rancher.io/local-path", "openebs.io/local"}) ? kHostnameLabel : "";
}

bool CanProvision(const kube::Object& storage_class) {
  return Text(storage_class.json(), "provisioner") != "kubernetes.io/no-provisioner";
}

bool WaitsForFirstConsumer(const kube::Object& storage_class) {
  return Text(storage_class.json(), "volumeBindingMode") == "WaitForFirstConsumer";
}

bool IsShareable(const kube::Object& claim_or_volume) {
  const Json& modes = At(claim_or_volume.spec(), "accessModes");
  return ContainsText(modes, "ReadWriteMany") || ContainsText(modes, "ReadOnlyMany");
}

bool IsBound(const kube::Object& claim) { return Text(claim.status(), "phase") == "Bound"; }

bool CanServe(const kube::Object& volume, const kube::Object& claim) {
  const Json& offered = volume.spec();
  const Json& wanted = claim.spec();
  const Json& holder = At(offered, "claimRef");
  const bool reserved_for_it = Text(holder, "namespace") == claim.ns() &&
                               Text(holder, "name") == claim.name() &&
                               IsOneOf(Text(holder, "uid"), {"", claim.uid()});
  if (volume.IsBeingDeleted() || (!holder.is_null() && !reserved_for_it)) return false;
  if (!IsOneOf(Text(wanted, "volumeName"), {"", volume.name()})) return false;
  if (Has(wanted, "selector")) {
    if (!kube::SelectorMatches(At(wanted, "selector"), volume.labels())) return false;
  }
  const auto is_offered = [&](const Json& mode) {
    return ContainsText(At(offered, "accessModes"), AsText(mode));
  };
  return Text(offered, "storageClassName") == Text(wanted, "storageClassName") &&
         Text(offered, "volumeMode") == Text(wanted, "volumeMode") &&
         std::ranges::all_of(Items(wanted, "accessModes"), is_offered) &&
         kube::Quantity::Of(At(wanted, "resources", "requests", "storage")) <=
             kube::Quantity::Of(At(offered, "capacity", "storage"));
}

const Json& NodeTermsOf(const kube::Object& volume) {
  return At(volume.spec(), "nodeAffinity", "required", "nodeSelectorTerms");
}

Json AllowedNodeTerms(const kube::Object& storage_class) {
  Json terms;
  for (const Json& topology : Items(storage_class.json(), "allowedTopologies")) {
    Json& term = terms.push_back(Json::object());
    for (Json requirement : Items(topology, "matchLabelExpressions")) {
      requirement["operator"] = "In";
      term["matchExpressions"].push_back(std::move(requirement));
    }
  }
  return terms;
}

Json TermsForLabel(std::string_view key, std::string_view value) {
  Json terms;
  terms[0]["matchExpressions"][0] = {
      {"key", key}, {"operator", "In"}, {"values", Strings{std::string(value)}}};
  return terms;
}

}  // namespace arcsim::cluster
