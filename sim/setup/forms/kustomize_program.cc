#include "sim/setup/forms/kustomize_program.h"

#include <cstdlib>
#include <ranges>
#include <system_error>

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/yaml_writer/yaml_writer.h"
#include "sim/world/run_program.h"

namespace arcsim::setup {
namespace {

// Each object carries its index through the program, so that its file and lines are known after.
constexpr std::string_view kIndexAnnotation = "arcsim/index";

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "arcsim-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      throw InputError({path_}, "cannot be made: " + std::generic_category().message(errno));
    }
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  Path path() const { return path_; }

 private:
  std::string path_;
};

// One operation of a JSON patch as a part of its object, which serves only to give a value's line.
Node AsMergePatch(const Node& operation, const Json& target) {
  Json part = At(operation.json(), "value");
  const Strings path = Split(Trim(Text(operation.json(), "path"), "/"), '/');
  for (const std::string& key : path | std::views::reverse) {
    Json outer;
    outer[key] = std::move(part);
    part = std::move(outer);
  }
  Json patch = {{"kind", Text(target, "kind")}, {"metadata", {{"name", Text(target, "name")}}}};
  if (Has(part, "spec")) patch["spec"] = At(part, "spec");
  return NodeOf(std::move(patch), operation.location());
}

// Writes the copy. Every setting is either known to name no file, or is written anew here.
class KustomizationCopy {
 public:
  explicit KustomizationCopy(Reading& reading) : reading_(reading) {}

  Path root() const { return temporary_.path(); }

  // Gives the name of the folder that it wrote, and whether anything below it is incomplete.
  std::pair<std::string, bool> Write(const Kustomization& original, bool is_component) {
    const std::string name = fmt::format("k{}", folders_++);
    const Path folder = root() / name;
    std::filesystem::create_directory(folder);
    Json copy = {{"kind", is_component ? "Component" : "Kustomization"},
                 {"apiVersion", is_component ? "kustomize.config.k8s.io/v1alpha1"
                                             : "kustomize.config.k8s.io/v1beta1"},
                 {"resources", Strings{"objects.yaml"}}};
    for (const char* key : {"namespace", "namePrefix", "nameSuffix", "commonLabels", "labels",
                            "commonAnnotations", "images", "replicas", "vars"}) {
      if (Has(original.settings.json(), key)) copy[key] = At(original.settings.json(), key);
    }
    WriteFile(folder / "objects.yaml", Indexed(original.manifests));
    // A component's patches are for its parent's objects, of which it knows nothing.
    bool is_incomplete = original.is_incomplete || is_component;
    for (const Kustomization& base : original.bases) {
      const auto [base_name, is_base_incomplete] = Write(base, false);
      copy["resources"].push_back("../" + base_name);
      is_incomplete |= is_base_incomplete;
    }
    for (const Kustomization& component : original.components)
      copy["components"].push_back("../" + Write(component, true).first);
    AddPatches(original, is_incomplete, copy);
    AddOtherSettings(original, folder, copy);
    WriteFile(folder / "kustomization.yaml", FormatYaml(copy));
    return {name, is_incomplete};
  }

  // The object as it was given to the program, with what the program has made of it.
  Manifest Restore(Json built) const {
    const auto index = ParseInt(Text(built, "metadata", "annotations", kIndexAnnotation));
    if (!index || *index >= std::ssize(given_)) return {NodeOf(std::move(built), {})};
    Manifest manifest = *given_.at(*index);
    built["metadata"]["annotations"].erase(kIndexAnnotation);
    if (At(built, "metadata", "annotations").empty()) built["metadata"].erase("annotations");
    for (const Node& patch : patches_) {
      if (Text(patch.json(), "kind") == manifest.kind() &&
          Text(patch.json(), "metadata", "name") == manifest.name())
        manifest.patches.push_back(patch);
    }
    for (const Manifest* override : overrides_) {
      if (override->name() != manifest.name()) continue;
      for (const auto& [key, text] : Entries(override->json(), "data"))
        manifest.data_files[key] = Lookup(override->data_files, key);
    }
    manifest.node = ChangedNode(manifest.node, std::move(built));
    return manifest;
  }

 private:
  std::string Indexed(const std::vector<Manifest>& manifests) {
    std::string text;
    for (const Manifest& manifest : manifests) {
      Json object = manifest.json();
      if (!At(object, "metadata", "annotations").is_object())
        object["metadata"]["annotations"] = Json::object();
      object["metadata"]["annotations"][kIndexAnnotation] = std::to_string(given_.size());
      given_.push_back(&manifest);
      text += "---\n" + FormatYaml(object) + "\n";
    }
    return text;
  }

  // The documents of an entry that is a file's name, or is YAML itself.
  std::vector<Node> DocumentsOf(const Kustomization& original, const Node& entry) {
    if (entry.key() != "patch" && !Contains(AsText(entry.json()), "\n"))
      return reading_.files.Use(original.folder / entry.ToText(), entry);
    std::vector<Node> documents;
    std::vector<LineTree> repeats;
    const std::string padding(entry.location().line, '\n');
    for (YamlDocument& document :
         ParseYaml(padding + AsText(entry.json()), entry.location().file, &repeats))
      documents.emplace_back(std::move(document), entry.location().file);
    return documents;
  }

  // Kustomize fails on a patch that finds no object, unless the patch has a target. So where some
  // objects are left out, each patch gets its own name as its target.
  void AddPatch(const Node& patch, Json entry, bool is_incomplete, Json& copy) {
    if (!Has(entry, "target") && is_incomplete) {
      entry["target"] = {{"kind", Text(patch.json(), "kind")},
                         {"name", Text(patch.json(), "metadata", "name")}};
    }
    const Json target = At(entry, "target");
    entry["patch"] = FormatYaml(patch.json());
    copy["patches"].push_back(std::move(entry));
    patches_.push_back(patch);
    for (const Node& operation : patch.json().is_array() ? patch.Items() : std::vector<Node>())
      patches_.push_back(AsMergePatch(operation, target));
  }

  void AddPatches(const Kustomization& original, bool is_incomplete, Json& copy) {
    for (const Manifest& override : original.overrides) {
      AddPatch(override.node, Json::object(), true, copy);
      overrides_.push_back(&override);
    }
    for (const char* key : {"patchesStrategicMerge", "patches", "patchesJson6902"}) {
      for (const Node& entry : ItemsAt(original.settings, {key})) {
        Json settings = Json::object();
        for (const char* kept : {"target", "options"}) {
          if (Has(entry.json(), kept)) settings[kept] = At(entry.json(), kept);
        }
        const Node source =
            NodeAt(entry, {"path"}).value_or(NodeAt(entry, {"patch"}).value_or(entry));
        for (const Node& patch :
             source.json().is_string() ? DocumentsOf(original, source) : std::vector{source})
          AddPatch(patch, settings, is_incomplete, copy);
      }
    }
  }

  void AddOtherSettings(const Kustomization& original, const Path& folder, Json& copy) {
    for (const Node& entry : ItemsAt(original.settings, {"replacements"})) {
      const std::optional<Node> path = NodeAt(entry, {"path"});
      for (const Node& document : path ? DocumentsOf(original, *path) : std::vector{entry}) {
        for (const Node& replacement : document.OneOrMore())
          copy["replacements"].push_back(replacement.Without("path").json());
      }
    }
    int files = 0;
    for (const std::string_view key : {"configurations", "transformers"}) {
      for (const Node& entry : ItemsAt(original.settings, {key})) {
        for (const Node& document : DocumentsOf(original, entry)) {
          if (key == "transformers") RequireBuiltIn(document);
          const std::string name = fmt::format("setting{}.yaml", files++);
          WriteFile(folder / name, FormatYaml(document.json()));
          copy[key].push_back(name);
        }
      }
    }
  }

  static void RequireBuiltIn(const Node& transformer) {
    const Json& json = transformer.json();
    const bool names_a_file =
        Has(json, "path") || Has(json, "paths") || Has(json, "targetFilePath") ||
        std::ranges::any_of(Items(json, "replacements"),
                            [](const Json& item) { return Has(item, "path"); });
    if (Text(json, "apiVersion") == "builtin" && Text(json, "kind").ends_with("Transformer") &&
        !names_a_file && !Has(json, "metadata", "annotations"))
      return;
    transformer.Fail(
        "this kustomize transformer is a plug-in or reads other files, and `check` "
        "runs nothing from a repository; check what `kustomize build` prints");
  }

  Reading& reading_;
  TemporaryFolder temporary_;
  int folders_ = 0;
  std::vector<const Manifest*> given_;
  std::vector<const Manifest*> overrides_;
  std::vector<Node> patches_;
};

}  // namespace

std::optional<std::vector<Manifest>> BuildWithKustomize(Reading& reading,
                                                        const Kustomization& kustomization) {
  KustomizationCopy copy(reading);
  const bool is_component = Text(kustomization.settings.json(), "kind") == "Component";
  const std::string folder = copy.root() / copy.Write(kustomization, is_component).first;
  Result<std::string> output = sim::RunProgram({"kustomize", "build", folder});
  if (output.Is(sim::kCannotRun)) output = sim::RunProgram({"kubectl", "kustomize", folder});
  if (output.Is(sim::kCannotRun)) return std::nullopt;
  if (!output.ok()) {
    // Before the error come warnings about settings that are deprecated.
    const std::string message = ReplaceAll(output.status().message(), copy.root().string(), "");
    const std::size_t error = Lower(message).find("error: ");
    kustomization.settings.Fail("kustomize fails on this kustomization: " +
                                message.substr(error == std::string::npos ? 0 : error));
  }
  std::vector<Manifest> manifests;
  std::vector<LineTree> repeats;
  for (YamlDocument& document : ParseYaml(*output, "the output of kustomize", &repeats))
    manifests.push_back(copy.Restore(std::move(document.value)));
  return manifests;
}

InputError NeedsKustomize(const Node& setting) {
  return {setting.location(),
          "this kustomization changes ARC's objects, which takes `kustomize` or `kubectl`, and "
          "neither is on PATH; install one, or check what `kustomize build` prints elsewhere"};
}

}  // namespace arcsim::setup
