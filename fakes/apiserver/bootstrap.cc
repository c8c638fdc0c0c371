#include "fakes/apiserver/bootstrap.h"

#include <algorithm>

#include "core/base/yaml.h"

namespace arcsim::apiserver {
namespace {

struct Seed {
  const kube::Resource* resource;
  Json object;
};

Json& AddSeed(std::vector<Seed>& seeds, const kube::Resource& resource, const std::string& name) {
  Json& object = seeds.emplace_back(&resource, Json::object()).object;
  object["apiVersion"] = resource.api_version();
  object["kind"] = resource.kind;
  Json& metadata = object["metadata"];
  metadata["name"] = name;
  if (resource.group == kRbacGroup) {
    metadata["labels"]["kubernetes.io/bootstrapping"] = "rbac-defaults";
    metadata["annotations"]["rbac.authorization.kubernetes.io/autoupdate"] = "true";
  }
  return object;
}

// An aggregated role starts as its controller would leave it, which saves every world six writes.
Json SeedRules(const Json& roles, const std::string& name) {
  Json rules = At(roles, name, "rules");
  for (const auto& [member, entry] : AsEntries(roles)) {
    if (Text(entry, "partOf") != name) continue;
    for (Json& rule : SeedRules(roles, member)) {
      if (std::find(rules.begin(), rules.end(), rule) == rules.end())
        rules.push_back(std::move(rule));
    }
  }
  return rules;
}

void AddRbacSeeds(const Json& listing, std::vector<Seed>& seeds) {
  const std::string label = "rbac.authorization.k8s.io/aggregate-to-";
  for (const auto& [name, entry] : Entries(listing, "clusterRoles")) {
    Json& role = AddSeed(seeds, kube::kClusterRoles, name);
    role["rules"] = SeedRules(At(listing, "clusterRoles"), name);
    if (Has(entry, "partOf")) role["metadata"]["labels"][label + Text(entry, "partOf")] = "true";
    if (Flag(entry, "aggregated")) {
      role["aggregationRule"]["clusterRoleSelectors"][0]["matchLabels"][label + name] = "true";
    }
  }
  for (const auto& [name, groups] : Entries(listing, "bindings")) {
    Json& binding = AddSeed(seeds, kube::kClusterRoleBindings, name);
    binding["roleRef"] = {{"apiGroup", kRbacGroup}, {"kind", "ClusterRole"}, {"name", name}};
    for (const Json& group : groups) {
      binding["subjects"].push_back({{"apiGroup", kRbacGroup}, {"kind", "Group"}, {"name", group}});
    }
  }
}

std::vector<Seed> MakeSeeds() {
  const Json listing = ParseYamlValue(BootstrapYaml(), "bootstrap.yaml");
  std::vector<Seed> seeds;
  for (const std::string& name : ToStrings(At(listing, "namespaces"))) {
    Json& ns = AddSeed(seeds, kube::kNamespaces, name);
    ns["metadata"]["labels"]["kubernetes.io/metadata.name"] = name;
    ns["spec"]["finalizers"].push_back("kubernetes");
    ns["status"]["phase"] = "Active";
  }
  for (const auto& [name, value] : Entries(listing, "priorityClasses")) {
    Json& priority = AddSeed(seeds, kPriorityClasses, name);
    priority["metadata"]["generation"] = 1;
    priority["value"] = value;
    priority["preemptionPolicy"] = "PreemptLowerPriority";
  }
  AddRbacSeeds(listing, seeds);
  AddSeed(seeds, kube::kServices, "kubernetes").update(At(listing, "kubernetesService"));
  return seeds;
}

}  // namespace

void Bootstrap(Backend& backend) {
  static const std::vector<Seed> kSeeds = MakeSeeds();
  const std::string now = FormatTime(backend.clock.Now());
  for (Seed seed : kSeeds) {
    seed.object["metadata"]["uid"] = backend.random.Uuid();
    seed.object["metadata"]["creationTimestamp"] = now;
    backend.store.TableOf(*seed.resource).Put(std::move(seed.object), kServerUser);
  }
}

}  // namespace arcsim::apiserver
