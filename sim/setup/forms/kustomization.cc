#include "sim/setup/forms/kustomization.h"

#include <array>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/setup/arc_charts.h"
#include "sim/setup/forms/kustomize_generators.h"
#include "sim/setup/forms/kustomize_helm_charts.h"
#include "sim/setup/forms/wrapper_chart.h"

namespace arcsim::setup {
namespace {

// Kustomize refuses a circle of kustomizations too.
constexpr std::size_t kDeepestKustomization = 40;
constexpr std::array kKustomizationNames = {"kustomization.yaml", "kustomization.yml",
                                            "Kustomization"};

class KustomizationLoader {
 public:
  KustomizationLoader(Reading& reading, const Origin& origin, std::vector<PostRenderer> chain,
                      Kustomization& loaded)
      : reading_(reading), origin_(origin), chain_(std::move(chain)), loaded_(loaded) {}

  void AddResource(const Node& entry, std::vector<Kustomization>& folders) {
    const std::string written = ScalarText(entry.json());
    if (written.empty()) return;
    const Path path = reading_.files.NormalPath(loaded_.folder / written);
    if (IsFile(path)) return AddFile(path, entry);
    if (!IsFolder(path)) return SkipMissing(entry);
    if (const std::optional<Path> file = KustomizationFileIn(path)) {
      const std::vector<Node>& documents = reading_.files.Use(*file, entry);
      if (documents.empty()) return;
      folders.push_back(LoadKustomization(reading_, documents.front(), path, origin_, chain_));
    } else if (chain_.size() > 1 || !IsWithin(path, loaded_.folder)) {
      // Only Flux and Argo CD, whose settings are the outermost, take a folder as a list of files.
      SkipMissing(entry);
    } else if (!IsChartFolder(path)) {
      for (const Path& inner : ManifestsAndFoldersIn(path))
        AddResource(NodeOf(std::filesystem::absolute(inner).string(), entry.location()), folders);
    }
  }

 private:
  void AddFile(const Path& path, const Node& entry) {
    SourceFile& file = reading_.files.Get(path);
    // A broken file of another application is not ours to report.
    if (file.error && !MentionsArc(std::string_view(file.text))) {
      loaded_.is_incomplete = true;
      return;
    }
    if (file.error) reading_.files.Use(path, entry);
    for (const Node& document : file.documents) {
      if (!Has(document.json(), "kind") || !Has(document.json(), "metadata", "name")) continue;
      file.is_used = true;
      loaded_.manifests.push_back({document, {origin_.root, path, origin_.is_switched_off}});
    }
  }

  void SkipMissing(const Node& entry) {
    const std::string written = entry.ToText();
    loaded_.is_incomplete = true;
    loaded_.absent.push_back(entry);
    const bool is_remote = Contains(written, "://") || written.starts_with("git@") ||
                           written.starts_with("github.com/") || Contains(written, "?ref=");
    const bool may_be_arc = Contains(written, "gha-runner") || Contains(written, "actions-runner");
    if (!is_remote || !may_be_arc || Contains(written, "crd")) return;
    reading_.AddError(InputError(
        entry.location(),
        fmt::format("this kustomization has the remote base {}, and `check` fetches nothing; "
                    "check what `kustomize build` prints",
                    written)));
  }

  Reading& reading_;
  const Origin& origin_;
  std::vector<PostRenderer> chain_;
  Kustomization& loaded_;
};

bool MayTarget(const Json& selector, const std::vector<Manifest>& manifests) {
  const auto may_match = [](const std::string& pattern, const std::string& text) {
    return pattern.empty() || RE2::FullMatch(text, RE2(pattern, RE2::Quiet));
  };
  return std::ranges::any_of(manifests, [&](const Manifest& manifest) {
    return may_match(Text(selector, "kind"), manifest.kind()) &&
           may_match(Text(selector, "name"), manifest.name());
  });
}

// A patch with a scale set's values shows that an absent base has a scale set.
void RequireTargetsOfArc(Reading& reading, const SourceFile& patches, const Kustomization& loaded) {
  for (const Node& patch : patches.documents) {
    const Json target = {{"kind", Text(patch.json(), "kind")},
                         {"name", Text(patch.json(), "metadata", "name")}};
    if (!MentionsArc(patch.json()) || MayTarget(target, ListedManifests(loaded))) continue;
    reading.AddError(
        InputError(patch.location(),
                   "this patches an install of ARC in a base that is remote or missing, and "
                   "`check` fetches nothing; check what `kustomize build` prints"));
  }
}

}  // namespace

bool IsKustomizationName(const Path& file) {
  return std::ranges::any_of(kKustomizationNames,
                             [&](const char* name) { return file.filename() == name; });
}

std::optional<Path> KustomizationFileIn(const Path& folder) {
  for (const char* name : kKustomizationNames) {
    if (IsFile(folder / name)) return folder / name;
  }
  return std::nullopt;
}

Strings PathsNamedBy(const Json& settings) {
  Strings paths;
  const std::string& text = AsText(settings);
  // A generator writes a file as `key=path`.
  if (!text.empty() && !Contains(text, "\n")) paths.push_back(text.substr(text.find('=') + 1));
  for (const Json& item : AsItems(settings))
    std::ranges::move(PathsNamedBy(item), std::back_inserter(paths));
  for (const auto& [key, value] : AsEntries(settings)) {
    if (IsOneOf(key, {"resources", "bases", "components", "patches", "patchesStrategicMerge",
                      "patchesJson6902", "path", "configMapGenerator", "secretGenerator", "files",
                      "helmCharts", "valuesFile", "additionalValuesFiles"}))
      std::ranges::move(PathsNamedBy(value), std::back_inserter(paths));
  }
  return paths;
}

Kustomization LoadKustomization(Reading& reading, const Node& settings, const Path& folder,
                                const Origin& origin, std::vector<PostRenderer> outer) {
  if (outer.size() > kDeepestKustomization) settings.Fail("these kustomizations list each other");
  Kustomization loaded{settings, folder};
  outer.insert(outer.begin(), {settings, folder});
  KustomizationLoader loader(reading, origin, outer, loaded);
  for (const char* key : {"resources", "bases"}) {
    for (const Node& entry : AnyItemsAt(settings, {key})) loader.AddResource(entry, loaded.bases);
  }
  for (const Node& entry : AnyItemsAt(settings, {"components"}))
    loader.AddResource(entry, loaded.components);
  AddGenerated(reading, origin, loaded);
  // A component's changes apply to all that its parent has.
  std::vector<PostRenderer> chain;
  chain.reserve(loaded.components.size() + outer.size());
  for (const Kustomization& component : loaded.components)
    chain.push_back({component.settings, component.folder});
  std::ranges::copy(outer, std::back_inserter(chain));
  for (const Node& chart : AnyItemsAt(settings, {"helmCharts"})) {
    reading.Try([&] { ReadKustomizeHelmChart(reading, chart, loaded, origin, chain); });
    loaded.is_incomplete = true;
  }
  loaded.is_incomplete |= Has(settings.json(), "generators");
  for (const char* key : {"patches", "patchesStrategicMerge", "patchesJson6902"}) {
    for (const std::string& path : PathsNamedBy(At(settings.json(), key))) {
      if (!IsFile(folder / path)) continue;
      SourceFile& patch = reading.files.Get(folder / path);
      patch.is_used = true;
      if (!loaded.absent.empty()) RequireTargetsOfArc(reading, patch, loaded);
    }
  }
  return loaded;
}

std::vector<Manifest> ListedManifests(const Kustomization& kustomization) {
  std::vector<Manifest> manifests = kustomization.manifests;
  for (const auto* children : {&kustomization.bases, &kustomization.components}) {
    for (const Kustomization& child : *children)
      std::ranges::move(ListedManifests(child), std::back_inserter(manifests));
  }
  const std::string& ns = Text(kustomization.settings.json(), "namespace");
  for (Manifest& manifest : manifests) {
    const char* field = manifest.kind() == "Namespace" ? "name" : "namespace";
    if (ns.empty() || Text(manifest.json(), "metadata", field) == ns) continue;
    Json moved = manifest.json();
    moved["metadata"][field] = ns;
    manifest.node = ChangedNode(manifest.node, std::move(moved));
  }
  return manifests;
}

std::optional<Node> FirstChangeTo(const Kustomization& kustomization,
                                  const std::vector<Manifest>& manifests,
                                  bool skips_flux_defaults) {
  const Node& settings = kustomization.settings;
  for (const char* key : {"patches", "patchesStrategicMerge", "patchesJson6902"}) {
    for (const Node& patch : AnyItemsAt(settings, {key})) {
      const bool is_flux_default = Text(patch.json(), "target", "kind") == "Kustomization" &&
                                   !Contains(Text(patch.json(), "patch"), "values");
      if (skips_flux_defaults && is_flux_default) continue;
      if (MayTarget(At(patch.json(), "target"), manifests)) return patch;
    }
  }
  for (const char* key : {"namePrefix", "nameSuffix", "replacements", "vars", "transformers"}) {
    if (!At(settings.json(), key).empty()) return settings.Require(key);
  }
  // These reach into pods, and so not into a HelmRelease or an Application.
  const bool has_pods = std::ranges::any_of(manifests, [](const Manifest& manifest) {
    return Has(manifest.json(), "spec", "template", "spec");
  });
  for (const char* key : {"images", "replicas"}) {
    if (has_pods && !At(settings.json(), key).empty()) return settings.Require(key);
  }
  if (!kustomization.overrides.empty()) return kustomization.overrides.front().node;
  for (const Kustomization& component : kustomization.components) {
    if (auto change = FirstChangeTo(component, manifests, skips_flux_defaults)) return change;
  }
  return std::nullopt;
}

}  // namespace arcsim::setup
