#include "sim/setup/repository.h"

#include <span>

#include "controller/names/kinds.h"
#include "core/base/text.h"
#include "sim/scenario/manifest.h"
#include "sim/setup/file_graph.h"
#include "sim/setup/forms/argo.h"
#include "sim/setup/forms/flux.h"
#include "sim/setup/forms/helmfile.h"
#include "sim/setup/forms/kustomization.h"
#include "sim/setup/forms/plain_values.h"
#include "sim/setup/forms/terraform.h"
#include "sim/setup/forms/unreadable.h"
#include "sim/setup/forms/wrapper_chart.h"
#include "sim/setup/kustomize_build.h"
#include "sim/setup/variables.h"

namespace arcsim::setup {
namespace {

bool IsManifest(const Json& document) {
  return Has(document, "kind") && Has(document, "apiVersion") &&
         !Text(document, "apiVersion").starts_with("kustomize.config.k8s.io/");
}

bool AppliesOtherFiles(const Manifest& manifest) {
  return IsFluxKustomization(manifest) || IsArgoApplication(manifest) ||
         IsArgoApplicationSet(manifest);
}

Strings FileNamesIn(const Path& folder) {
  Strings names;
  for (const Path& entry : ManifestsAndFoldersIn(folder)) {
    if (IsFile(entry)) names.push_back(entry.filename());
  }
  return names;
}

class RepositoryReader {
 public:
  explicit RepositoryReader(Reading& reading) : reading_(reading), graph_(reading) {}

  void Read() {
    SkipChartTemplates();
    ListWrittenSources();
    for (const Path& path : reading_.files.hidden_with_values()) {
      reading_.has_skipped_scale_set = true;
      reading_.AddNote(path.string() +
                       " is skipped, since its folder is hidden; name it to check it");
    }
    for (const Path& path : graph_.StartingPoints()) reading_.Try([&] { StartAt(path); });
    ReadHelmReleases();
    ReadChartsOnTheirOwn();
    SkipValuesOfUnreadableInstalls();
    ReadUnclaimedFiles();
  }

 private:
  // A chart's templates are not YAML until Helm has rendered them.
  void SkipChartTemplates() {
    for (SourceFile* file : reading_.files.listed()) {
      for (Path folder = FolderOf(file->path); folder != FolderOf(folder);
           folder = FolderOf(folder)) {
        if (!IsOneOf(folder.filename().string(), {"templates", "tests", "ci", "crds"})) continue;
        if (!IsChartFolder(FolderOf(folder)) || file->is_named) continue;
        if (folder.filename() == "templates" && !Contains(file->text, "{{")) continue;
        file->is_used = true;
        if (folder.filename() == "templates") templates_.emplace_back(FolderOf(folder), file);
      }
    }
  }

  void ListWrittenSources() {
    for (const SourceFile* file : reading_.files.listed()) {
      for (const Node& document : file->documents) {
        if (IsOneOf(Text(document.json(), "kind"), {"ConfigMap", "Secret", "GitRepository"}))
          reading_.written_sources.push_back({document, {FolderOf(file->path), file->path}});
      }
    }
  }

  // The values of an install that could not be read are not a whole install by themselves.
  void SkipValuesOfUnreadableInstalls() {
    for (const SourceFile* file : reading_.files.listed()) {
      if (file->error && !file->is_used) RefuseIfArc(reading_, *file);
    }
    for (const InputError& error : reading_.errors) {
      if (!IsFile(error.location().file)) continue;
      const SourceFile& unread = reading_.files.Get(error.location().file);
      for (SourceFile* file : reading_.files.listed()) {
        const std::string name = file->path.lexically_relative(FolderOf(unread.path));
        if (!file->is_named && IsYamlName(file->path) && Contains(unread.text, name))
          file->is_used = true;
      }
    }
  }

  void StartAt(const Path& path) {
    Origin origin = {path, path, graph_.IsSwitchedOff(path)};
    if (IsFolder(path)) {
      const SourceFile& file = reading_.files.Get(*KustomizationFileIn(path));
      if (!file.is_used && !file.error)
        ApplyFolder(NodeOf({}, {file.path}), path, {}, {.origin = origin});
      return;
    }
    SourceFile& file = reading_.files.Get(path);
    if (file.is_used) return;
    origin.root = file.is_named ? kNamedFilesRoot : FolderOf(path);
    if (IsTerraformFile(path)) file.is_used = ReadTerraform(reading_, file, {origin.root, path});
    if (file.error && Contains(file.text, "releases:") && LineOfTemplateDirective(file.text) > 0)
      KeepOnlyArcReleases(file, reading_.variables);
    if (IsHelmfile(file)) {
      file.is_used = true;
      return ReadHelmfile(reading_, file, {origin.root, path});
    }
    std::vector<Manifest> manifests;
    for (const Node& document : file.documents) {
      const bool is_ours =
          file.is_named || names::IsScaleSetApi(Text(document.json(), "apiVersion"));
      if (file.is_named && Has(document.json(), "steps") && !IsManifest(document.json()))
        document.Fail("this is a scenario; use `arcsim run`");
      // This is called only for its error, which an object with no name gets.
      if (is_ours && IsManifest(document.json())) sim::ReadManifest(document);
      if (IsManifest(document.json()) && At(document.json(), "metadata").is_object())
        manifests.push_back({document, origin});
    }
    Add(std::move(manifests));
  }

  // What applies a folder.
  struct Applier {
    Origin origin;
    std::optional<Node> flux_kustomization;
    // For objects that have none.
    std::string ns;
  };

  // `changes` are settings of a kustomization that Flux or Argo CD lays over the folder.
  void ApplyFolder(const Node& place, const Path& folder, Json changes, const Applier& applier) {
    changes.emplace("resources", Strings{"."});
    if (!applied_
             .insert(
                 Dump({folder.string(), changes, applier.origin.root.string(), applier.ns,
                       applier.flux_kustomization ? applier.flux_kustomization->json() : Json()}))
             .second)
      return;
    const std::size_t first_install = reading_.installs.size();
    Kustomization top =
        LoadKustomization(reading_, ChangedNode(place, std::move(changes)), folder, applier.origin);
    for (Install& install : std::span(reading_.installs).subspan(first_install)) {
      if (install.ns.empty()) install.ns = applier.ns;
    }
    std::vector<Manifest> manifests = BuildKustomization(reading_, graph_, std::move(top));
    for (Manifest& manifest : manifests) {
      manifest.flux_kustomization = applier.flux_kustomization;
      if (applier.ns.empty() || !manifest.ns().empty()) continue;
      Json placed = manifest.json();
      placed["metadata"]["namespace"] = applier.ns;
      manifest.node = ChangedNode(manifest.node, std::move(placed));
    }
    Add(std::move(manifests));
  }

  void Add(std::vector<Manifest> manifests) {
    // A Flux Kustomization may take its path from a ConfigMap beside it, so all are added first.
    std::ranges::copy(manifests, std::back_inserter(reading_.manifests));
    for (const Manifest& manifest : manifests) {
      if (!AppliesOtherFiles(manifest)) continue;
      reading_.files.Get(manifest.origin.file).matters |= graph_.LeadsToArc(manifest);
      reading_.Try([&] {
        if (IsFluxKustomization(manifest)) ApplyFluxKustomization(manifest);
        for (const Manifest& application : ApplicationsOf(reading_.files, manifest))
          reading_.Try([&] { ApplyApplication(application); });
      });
    }
  }

  void ApplyFluxKustomization(const Manifest& manifest) {
    const Node node = ChangedNode(
        manifest.node, SubstituteVariables(manifest.json(), FluxVariables(reading_, manifest)));
    const std::optional<Node> spec = NodeAt(node, {"spec"});
    const std::optional<Path> folder = FolderAppliedBy(reading_, node);
    if (!spec || !folder) return;
    Json changes;
    for (const char* key : {"patches", "patchesStrategicMerge", "patchesJson6902", "images",
                            "components", "namePrefix", "nameSuffix"}) {
      if (Has(spec->json(), key)) changes[key] = At(spec->json(), key);
    }
    if (Has(spec->json(), "targetNamespace"))
      changes["namespace"] = At(spec->json(), "targetNamespace");
    ApplyFolder(*spec, *folder, std::move(changes), {manifest.origin, node});
  }

  void ApplyApplication(Manifest application) {
    const Json& destination = At(application.json(), "spec", "destination");
    const std::string cluster = Text(destination, Has(destination, "name") ? "name" : "server");
    if (!IsOneOf(cluster, {"", "in-cluster", "https://kubernetes.default.svc"}))
      application.origin.root /= ReplaceAll(cluster, "/", "_");
    for (const Node& source : SourcesOf(application)) {
      if (ReadArgoChart(reading_, application, source)) continue;
      const std::optional<Path> folder = FolderOfSource(reading_.files, source);
      if (!folder) continue;
      Json changes;
      for (const char* key : {"patches", "components", "namespace", "namePrefix", "nameSuffix"}) {
        if (Has(source.json(), "kustomize", key))
          changes[key] = At(source.json(), "kustomize", key);
      }
      const bool is_flat =
          !KustomizationFileIn(*folder) && !Flag(source.json(), "directory", "recurse");
      if (is_flat) changes["resources"] = FileNamesIn(*folder);
      ApplyFolder(NodeAt(source, {"kustomize"}).value_or(source), *folder, std::move(changes),
                  {.origin = application.origin, .ns = Text(destination, "namespace")});
    }
  }

  void ReadHelmReleases() {
    for (Manifest& manifest : reading_.manifests) {
      const bool may_matter =
          manifest.flux_kustomization || !reading_.variables.empty() || IsFluxHelmRelease(manifest);
      if (!may_matter || !Contains(reading_.files.Get(manifest.origin.file).text, "${")) continue;
      manifest.node = ChangedNode(
          manifest.node, SubstituteVariables(manifest.json(), FluxVariables(reading_, manifest)));
    }
    for (const Manifest& manifest : reading_.manifests) {
      if (IsFluxHelmRelease(manifest)) reading_.Try([&] { ReadHelmRelease(reading_, manifest); });
    }
  }

  void ReadChartsOnTheirOwn() {
    std::vector<Path> folders;
    for (const SourceFile* file : reading_.files.listed()) {
      const Path folder = FolderOf(file->path);
      const bool leads_to_chart =
          file->path.filename() == "Chart.yaml" || (file->is_named && !file->is_used);
      if (leads_to_chart && std::ranges::count(folders, folder) == 0 &&
          ChartHoldsArc(reading_.files, folder))
        folders.push_back(folder);
    }
    // A chart comes before those in its own charts/ folder.
    std::ranges::stable_sort(folders, {},
                             [](const Path& folder) { return folder.native().size(); });
    for (const Path& folder : folders) {
      if (reading_.files.Get(folder / "Chart.yaml").is_used) continue;
      reading_.Try([&] { ReadChartOnItsOwn(reading_, folder, {folder, folder}); });
    }
    for (const auto& [folder, file] : templates_) {
      if (IsCopyOfArcChart(reading_.files, folder) || !RefuseTemplateIfArc(reading_, *file))
        continue;
      // Its values are for its own templates, however much they look like ARC's.
      reading_.files.Get(folder / "values.yaml").is_used = true;
    }
  }

  void ReadUnclaimedFiles() {
    std::vector<Node> documents;
    std::vector<const SourceFile*> unparsed;
    for (const SourceFile* file : reading_.files.listed()) {
      if (file->is_used || file->path.filename() == "Chart.yaml") continue;
      if (file->documents.empty()) unparsed.push_back(file);
      for (const Node& document : file->documents) {
        if (!IsManifest(document.json()) && !Has(document.json(), "steps"))
          documents.push_back(document);
      }
    }
    for (const Node& other : ReadPlainValues(reading_, documents)) RefuseIfArc(reading_, other);
    for (const SourceFile* file : unparsed) RefuseIfArc(reading_, *file);
    for (const Manifest& manifest : reading_.manifests) {
      const bool has_reader = IsFluxHelmRelease(manifest) || AppliesOtherFiles(manifest) ||
                              names::IsScaleSetApi(Text(manifest.json(), "apiVersion"));
      if (!has_reader && !manifest.origin.is_switched_off) RefuseIfArc(reading_, manifest.node);
    }
  }

  Reading& reading_;
  FileGraph graph_;
  // Each folder is applied once with the same settings, which also ends Flux's circles.
  std::set<std::string> applied_;
  // By the folder of their chart.
  std::vector<std::pair<Path, const SourceFile*>> templates_;
};

}  // namespace

void ReadRepository(Reading& reading) { RepositoryReader(reading).Read(); }

}  // namespace arcsim::setup
