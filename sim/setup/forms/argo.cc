#include "sim/setup/forms/argo.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/setup/arc_charts.h"
#include "sim/setup/forms/wrapper_chart.h"
#include "sim/setup/helm_set.h"

namespace arcsim::setup {
namespace {

constexpr std::string_view kArgoGroup = "argoproj.io/";

// Replaces `{{name}}`, and `{{ .name }}` as Go's templates write it, for each of an element's keys.
void FillIn(std::string& text, const std::string& prefix, const Json& element) {
  for (const auto& [key, value] : AsEntries(element)) {
    FillIn(text, prefix + key + ".", value);
    if (value.is_structured() || value.is_null()) continue;
    const RE2 placeholder(R"(\{\{-?\s*\.?)" + RE2::QuoteMeta(prefix + key) +
                          R"((?:\s*\|\s*(?:default [^|{}]*|lower|int|toString))*\s*-?\}\})");
    RE2::GlobalReplace(&text, placeholder, ReplaceAll(ScalarText(value), "\\", "\\\\"));
  }
}

Json FilledIn(Json value, const Json& element) {
  for (Json& part : value) part = FilledIn(std::move(part), element);
  std::string text = AsText(value);
  if (!Contains(text, "{{")) return value;
  FillIn(text, "", element);
  return text;
}

// The parameters that a Git generator gives for each folder of this repository that it matches.
std::vector<Json> FolderElements(const SourceFiles& files, const Node& place,
                                 const Json& patterns) {
  std::map<std::string, Json> elements;
  for (const Json& pattern : AsItems(patterns)) {
    const std::string& written = Text(pattern, "path");
    const std::string fixed =
        Path(written.substr(0, written.find_first_of("*?[")) + "x").parent_path();
    const std::optional<Path> start = files.FromTop(place, fixed);
    if (!start) continue;
    for (const Path& folder :
         Glob(*start / Path(written).lexically_relative(fixed.empty() ? "." : fixed))) {
      const Path path = (Path(fixed) / folder.lexically_relative(*start)).lexically_normal();
      if (Flag(pattern, "exclude") || !IsFolder(folder)) {
        elements[path] = nullptr;
        continue;
      }
      Json element = {{"path", path.string()},
                      {"path.path", path.string()},
                      {"path.basename", path.filename().string()},
                      {"path.basenameNormalized", Lower(path.filename().string())}};
      int index = 0;
      for (const Path& segment : path) {
        element[fmt::format("path[{}]", index)] = segment.string();
        element[fmt::format("index .path.segments {}", index++)] = segment.string();
      }
      elements.emplace(path, std::move(element));
    }
  }
  std::vector<Json> found;
  for (const auto& [path, element] : elements) {
    if (Has(element)) found.push_back(element);
  }
  return found;
}

// The sets of parameters that a generator gives, or nothing if they depend on more than the file.
std::optional<std::vector<Json>> ElementsOf(const SourceFiles& files, const Node& place,
                                            const Json& generator) {
  if (Has(generator, "selector") || Has(generator, "list", "elementsYaml")) return std::nullopt;
  if (Has(generator, "list")) {
    const Json::array_t& elements = Items(generator, "list", "elements");
    return std::vector<Json>(elements.begin(), elements.end());
  }
  if (Has(generator, "git", "directories"))
    return FolderElements(files, place, At(generator, "git", "directories"));
  // The clusters are not in the files, so their parameters stay as placeholders.
  if (generator.contains("clusters"))
    return std::vector{Json::object({{"values", At(generator, "clusters", "values")}})};
  const Json::array_t& factors = Items(generator, "matrix", "generators");
  if (factors.size() != 2) return std::nullopt;
  const auto firsts = ElementsOf(files, place, factors[0]);
  const auto seconds = ElementsOf(files, place, factors[1]);
  if (!firsts || !seconds) return std::nullopt;
  std::vector<Json> product;
  for (const Json& first : *firsts) {
    for (const Json& second : *seconds) product.emplace_back(second).update(first);
  }
  return product;
}

// `$name/path` is in the repository of the source with that `ref`, which is taken to be this one.
void AddValueFile(Reading& reading, const Node& source, const Node& entry,
                  const std::optional<Path>& chart_folder, Install& install) {
  const std::string written = entry.ToText();
  std::optional<Path> path;
  if (written.starts_with('$') || written.starts_with('/')) {
    path =
        reading.files.FromTop(entry, written.substr(std::min(written.find('/'), written.size())));
  } else if (chart_folder && IsFile(*chart_folder / written)) {
    path = *chart_folder / written;
  } else if (!chart_folder && written == "values.yaml") {
    // These are the chart's own defaults.
    return;
  }
  if (path) return reading.AddValuesFile(install, *path, entry);
  if (Flag(source.json(), "helm", "ignoreMissingValueFiles") && !Contains(written, "://")) {
    return reading.AddNote(fmt::format("{}: {} is optional, and is not in these files",
                                       entry.location().ToString(), written));
  }
  entry.Fail(
      fmt::format("this Argo CD Application takes values from {}, which is not in this "
                  "repository; check what `argocd app manifests` prints",
                  written));
}

void ReadArgoValues(Reading& reading, const Node& source, const std::optional<Path>& chart_folder,
                    Install& install) {
  for (const Node& entry : ItemsAt(source, {"helm", "valueFiles"}))
    AddValueFile(reading, source, entry, chart_folder, install);
  const std::optional<Node> text = NodeAt(source, {"helm", "values"});
  if (const auto object = NodeAt(source, {"helm", "valuesObject"})) {
    install.AddValues(*object);
    if (text)
      reading.AddWarning(text->location(), "Argo CD ignores `values` beside `valuesObject`");
  } else if (text) {
    reading.AddEmbeddedValues(install, *text);
  }
  for (const Node& parameter : ItemsAt(source, {"helm", "parameters"})) {
    const std::string value = ScalarText(At(parameter.json(), "value"));
    SetValue(install, parameter, parameter.Require("name").ToText(),
             Flag(parameter.json(), "forceString") ? Json(value) : TypedAsHelmSet(value));
  }
  for (const Node& parameter : ItemsAt(source, {"helm", "fileParameters"})) {
    SetValue(install, parameter, parameter.Require("name").ToText(),
             fmt::format("${{{}}}", parameter.TextOr("path")));
  }
}

// A chart is named by `chart`, by its folder in upstream's repository, or by an OCI URL.
std::optional<charts::Chart> RemoteChartOf(const Json& source) {
  if (Has(source, "chart")) return ChartNamedBy(Text(source, "chart"));
  const std::string& path = Text(source, "path");
  if (Text(source, "repoURL").starts_with("oci://") && IsTopPath(path))
    return ChartNamedBy(Text(source, "repoURL"));
  return path.starts_with("charts/") ? ChartNamedBy(path) : std::nullopt;
}

}  // namespace

bool IsArgoApplication(const Manifest& manifest) { return manifest.Is(kArgoGroup, "Application"); }

bool IsArgoApplicationSet(const Manifest& manifest) {
  return manifest.Is(kArgoGroup, "ApplicationSet");
}

std::vector<Manifest> ApplicationsOf(const SourceFiles& files, const Manifest& manifest) {
  if (IsArgoApplication(manifest)) return {manifest};
  if (!IsArgoApplicationSet(manifest)) return {};
  const std::optional<Node> layout = NodeAt(manifest.node, {"spec", "template"});
  std::vector<Manifest> applications;
  if (!layout || !layout->json().is_object()) return applications;
  for (const Node& generator : AnyItemsAt(manifest.node, {"spec", "generators"})) {
    const std::optional<std::vector<Json>> elements =
        ElementsOf(files, generator, generator.json());
    if (!elements || Has(manifest.json(), "spec", "templatePatch")) {
      const std::string text = Dump(At(manifest.json(), "spec"));
      if (!Contains(text, UpstreamName(charts::Chart::kScaleSet))) continue;
      generator.Fail(
          "of an Argo CD ApplicationSet, only list, cluster and Git directory generators without a "
          "templatePatch "
          "can be read; "
          "check the Applications that `argocd appset generate -o yaml` prints");
    }
    for (const Json& element : *elements) {
      Json application = layout->json();
      // A generator may have a template of its own, which goes over the set's.
      for (const Json& settings : generator.json())
        sim::MergeValues(application, At(settings, "template"));
      application = FilledIn(std::move(application), element);
      application.update({{"apiVersion", "argoproj.io/v1alpha1"}, {"kind", "Application"}});
      applications.push_back(manifest);
      applications.back().node = ChangedNode(*layout, std::move(application));
    }
  }
  return applications;
}

std::vector<Node> SourcesOf(const Manifest& application) {
  if (!Items(application.json(), "spec", "sources").empty())
    return ItemsAt(application.node, {"spec", "sources"});
  const std::optional<Node> source = NodeAt(application.node, {"spec", "source"});
  return source ? std::vector{*source} : std::vector<Node>();
}

std::optional<Path> FolderOfSource(const SourceFiles& files, const Node& source) {
  // A path such as "./" exists in every repository, so it does not show that the source is this
  // one.
  if (IsTopPath(Text(source.json(), "path"))) return std::nullopt;
  const std::optional<Path> folder = files.FromTop(source, Text(source.json(), "path"));
  return folder && IsFolder(*folder) ? folder : std::nullopt;
}

bool ReadArgoChart(Reading& reading, const Manifest& application, const Node& source) {
  std::optional<Path> folder;
  if (!Has(source.json(), "chart") && Has(source.json(), "path") &&
      !Text(source.json(), "repoURL").starts_with("oci://"))
    folder = reading.files.FromTop(source, Text(source.json(), "path"));
  const std::optional<charts::Chart> chart = RemoteChartOf(source.json());
  if (folder && !IsChartFolder(*folder)) return false;
  if (folder ? !ChartHoldsArc(reading.files, *folder) : !chart) {
    if (folder || !Contains(Dump(At(source.json(), "helm")), "githubConfigUrl")) return true;
    source.Fail(
        "this Argo CD Application has a scale set's values, but its chart is not ARC's and "
        "is not in this repository; check what `argocd app manifests` prints");
  }

  Install install = Install::DeclaredBy(
      source, "Argo CD Application", chart.value_or(charts::Chart::kScaleSet), application.origin);
  install.name = Text(source.json(), "helm", "releaseName");
  if (install.name.empty()) install.name = application.name();
  install.ns = Text(source.json(), "helm", "namespace");
  if (install.ns.empty()) install.ns = Text(application.json(), "spec", "destination", "namespace");
  install.version = ScalarText(At(source.json(), "targetRevision"));
  install.looks_up = false;
  for (const Node& patch : application.patches) install.AddFile(patch.location().file);
  if (folder || chart != charts::Chart::kLegacy) ReadArgoValues(reading, source, folder, install);
  if (folder) {
    ReadChartRelease(reading, *folder, install);
  } else {
    reading.AddInstall(std::move(install));
  }
  return true;
}

}  // namespace arcsim::setup
