#include "sim/setup/other_objects.h"

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "core/base/encoding.h"
#include "core/base/text.h"
#include "sim/setup/forms/cluster_dump.h"
#include "sim/setup/forms/secrets.h"
#include "sim/setup/install_values.h"

namespace arcsim::setup {
namespace {

bool IsOfGitOpsTool(const Manifest& manifest) {
  const std::string& api = Text(manifest.json(), "apiVersion");
  return Contains(api, ".fluxcd.io/") || api.starts_with("argoproj.io/");
}

// Their images mean nothing to arcsim.
bool IsWorkload(const Manifest& manifest) {
  return IsOneOf(manifest.kind(),
                 {"Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob", "Pod"});
}

bool IsClusterWide(const std::string& kind) {
  return kind.starts_with("Cluster") || kind.ends_with("Class") ||
         kind.ends_with("Configuration") ||
         IsOneOf(kind, {"Namespace", "CustomResourceDefinition", "PersistentVolume"});
}

class ObjectChooser {
 public:
  ObjectChooser(Reading& reading, const std::vector<Install>& cluster)
      : reading_(reading), cluster_(cluster) {
    for (const Install& install : cluster) {
      namespaces_.insert({install.ns, Text(install.values, "namespaceOverride")});
      roots_.insert(install.origin.root);
      for (const std::string& file : install.files) folders_.insert(FolderOf(file));
      if (install.object != nullptr) rendered_charts_.insert(*install.chart);
    }
    namespaces_.erase("");
    for (const Install& install : reading.installs) {
      if (!roots_.contains(install.origin.root)) other_roots_.insert(install.origin.root);
    }
  }

  // By API, kind, namespace and name.
  std::map<Strings, const Manifest*> Choose() {
    std::map<Strings, const Manifest*> chosen;
    const auto add = [&](const Manifest& manifest) {
      const Manifest*& known = chosen[{Text(manifest.json(), "apiVersion"), manifest.kind(),
                                       NamespaceOf(manifest), manifest.name()}];
      if (known == nullptr || ClosenessOf(manifest) > ClosenessOf(*known)) known = &manifest;
    };
    std::set<std::string> bound_roles;
    for (const Manifest& manifest : reading_.manifests) {
      if (!IsAvailable(manifest) || !IsWanted(manifest)) continue;
      add(manifest);
      if (Text(manifest.json(), "roleRef", "kind") == "ClusterRole")
        bound_roles.insert(Text(manifest.json(), "roleRef", "name"));
    }
    for (const Manifest& manifest : reading_.manifests) {
      if (manifest.kind() == "ClusterRole" && bound_roles.contains(manifest.name()) &&
          IsAvailable(manifest))
        add(manifest);
    }
    return chosen;
  }

  std::string NamespaceOf(const Manifest& manifest) const {
    if (IsClusterWide(manifest.kind())) return "";
    return manifest.ns().empty() ? ClosestInstall(manifest).ns : manifest.ns();
  }

 private:
  const Install& ClosestInstall(const Manifest& manifest) const {
    return *std::ranges::max_element(cluster_, {}, [&](const Install& install) {
      return std::pair(manifest.origin.ClosenessTo(install.origin), !install.is_controller());
    });
  }

  std::tuple<bool, std::size_t, std::size_t> ClosenessOf(const Manifest& manifest) const {
    return manifest.origin.ClosenessTo(ClosestInstall(manifest).origin);
  }

  // An install that is rendered here makes its own, so a rendered copy of them must not be applied.
  bool IsMadeByAnotherInstall(const Manifest& manifest) const {
    const std::string& part_of = Text(manifest.json(), "metadata", "labels", names::kPartOfLabel);
    if (part_of == "gha-rs") return !rendered_charts_.contains(charts::Chart::kScaleSet);
    const bool is_controllers =
        part_of == names::kControllerApp ||
        (IsFromACluster(manifest.json()) && Contains(manifest.name(), names::kControllerApp));
    return is_controllers && !rendered_charts_.contains(charts::Chart::kController);
  }

  bool IsAvailable(const Manifest& manifest) const {
    const bool is_elsewhere =
        manifest.origin.is_switched_off || other_roots_.contains(manifest.origin.root);
    return (!is_elsewhere || roots_.contains(manifest.origin.root)) && !IsOfGitOpsTool(manifest) &&
           !IsMadeByAnotherInstall(manifest) && manifest.kind() != names::kScaleSets.kind &&
           !names::IsLegacyApi(Text(manifest.json(), "apiVersion"));
  }

  bool IsWanted(const Manifest& manifest) const {
    const Json& json = manifest.json();
    if (IsWorkload(manifest) && names::RunsController(At(json, "spec", "template", "spec")))
      return false;
    const bool is_dumped = IsFromACluster(json);
    if (reading_.files.Get(manifest.origin.file).is_named && !is_dumped && IsShortList(manifest))
      return true;
    if (IsWorkload(manifest)) return false;
    if (manifest.kind() == "Namespace") return namespaces_.contains(manifest.name());
    const bool is_beside = folders_.contains(FolderOf(manifest.origin.file));
    // Repositories also keep copies of CRDs that nothing applies, for their schemas.
    if (manifest.kind() == "CustomResourceDefinition") {
      return Text(json, "spec", "group") == names::kGroup &&
             (is_beside || roots_.contains(manifest.origin.root));
    }
    if (manifest.kind() == "ClusterRoleBinding") {
      return std::ranges::any_of(Items(json, "subjects"), [&](const Json& subject) {
        return namespaces_.contains(Text(subject, "namespace"));
      });
    }
    if (IsClusterWide(manifest.kind())) return is_beside && manifest.kind().ends_with("Class");
    return manifest.ns().empty() ? is_beside : namespaces_.contains(manifest.ns());
  }

  // A named file with very many objects is likely a whole cluster's rendered output, so its objects
  // are filtered as a folder's are.
  bool IsShortList(const Manifest& manifest) const {
    constexpr std::size_t kMostObjects = 100;
    return reading_.files.Get(manifest.origin.file).documents.size() <= kMostObjects;
  }

  Reading& reading_;
  const std::vector<Install>& cluster_;
  std::set<std::string> namespaces_;
  std::set<Path> roots_;
  std::set<Path> other_roots_;
  std::set<Path> folders_;
  std::set<charts::Chart> rendered_charts_;
};

// Placeholders stand where base64 should, and credentials are easier to judge as text.
void DecodeSecret(Json& secret) {
  const Json data = At(secret, "data");
  for (const auto& [key, encoded] : AsEntries(data)) {
    const std::string& text = AsText(encoded);
    if (!key.starts_with("github_") && !HasPlaceholder(text)) continue;
    const std::optional<std::string> decoded = HasPlaceholder(text) ? text : DecodeBase64(text);
    if (!decoded) continue;
    secret["stringData"].emplace(key, *decoded);
    secret["data"].erase(key);
  }
}

}  // namespace

Json ReadyToApply(Reading& reading, Json object, const Location& location) {
  const bool is_secret = Text(object, "kind") == "Secret";
  if (is_secret) DecodeSecret(object);
  const bool has_variables = HasPlaceholder(Dump(At(object, "stringData")));
  // The descriptions in a CRD have text that looks like placeholders.
  if (Text(object, "kind") != "CustomResourceDefinition") {
    UnknownVariables unknown;
    StandInForVariables(object, unknown);
    NoteUnknownVariables(reading, location.file, unknown);
  }
  if (is_secret && Has(object, "stringData"))
    StandInForCredentials(reading, object["stringData"], has_variables, location);
  return object;
}

void AddOtherObjects(Reading& reading, const std::vector<Install>& cluster, Setup& setup) {
  ObjectChooser chooser(reading, cluster);
  std::vector<const Manifest*> chosen;
  for (const auto& [id, manifest] : chooser.Choose()) chosen.push_back(manifest);
  // They are applied in the order of the files.
  std::ranges::sort(chosen);
  for (const Manifest* manifest : chosen) {
    std::optional<Json> object = AsDeclared(manifest->json(), setup.notes);
    if (!object) continue;
    reading.files.Get(manifest->origin.file).matters = true;
    if (const std::optional<MadeSecret> made = SecretMadeBy(*manifest)) {
      setup.notes.push_back(fmt::format(
          "the {} in {} stands for the Secret {}{}", made->form, manifest->origin.file.string(),
          made->name, made->secret.is_null() ? ", whose keys it does not tell" : ""));
      if (made->secret.is_null()) continue;
      object = made->secret;
    }
    if (const std::string ns = chooser.NamespaceOf(*manifest); !ns.empty())
      (*object)["metadata"]["namespace"] = ns;
    setup.manifests.push_back(
        Share(ReadyToApply(reading, *std::move(object), manifest->node.location())));
  }
}

}  // namespace arcsim::setup
