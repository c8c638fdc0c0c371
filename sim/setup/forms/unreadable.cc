#include "sim/setup/forms/unreadable.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "core/base/text.h"
#include "sim/setup/arc_charts.h"
#include "sim/setup/forms/plain_values.h"

namespace arcsim::setup {
namespace {

constexpr std::string_view kRenderAdvice =
    "check the values file or the manifests that it gives to Helm, or what `helm get values NAME "
    "-n NAMESPACE -o yaml` prints";

// The first value that names one of the two charts as a chart, or is a scale set's URL.
std::optional<Node> FindInstallIn(const Node& node, bool is_under_chart) {
  if (node.json().is_string()) {
    const std::optional<charts::Chart> chart = ChartNamedBy(AsText(node.json()));
    const bool is_url = AsText(node.json()).starts_with("oci://");
    const bool is_chart = (is_under_chart || is_url) && chart && chart != charts::Chart::kLegacy;
    return is_chart || node.key() == "githubConfigUrl" ? std::optional(node) : std::nullopt;
  }
  if (!node.json().is_structured() || !MentionsArc(node.json())) return std::nullopt;
  for (const Node& part : node.json().is_object() ? node.Entries() : node.Items()) {
    if (IsOneOf(part.key(), {"labels", "matchLabels", "annotations", "packageRules"})) continue;
    const bool is_chart_key = Contains(Lower(part.key()), "chart");
    if (auto found = FindInstallIn(
            part, is_chart_key || (is_under_chart &&
                                   IsOneOf(part.key(), {"name", "url", "repository", "spec"}))))
      return found;
  }
  return std::nullopt;
}

// The first line that is no comment and matches, or 0.
int LineMatching(const SourceFile& file, const RE2& pattern) {
  int number = 0;
  // Zero bytes are dropped, so that this works for UTF-16 too.
  for (const std::string& line :
       Split(ReplaceAll(file.text, std::string_view("\0", 1), ""), '\n')) {
    ++number;
    const std::string_view trimmed = Trim(line);
    if (!trimmed.starts_with('#') && !trimmed.starts_with("//") && RE2::PartialMatch(line, pattern))
      return number;
  }
  return 0;
}

int LineOfInstallInYaml(const SourceFile& file) {
  static const RE2 in_yaml(
      R"(^\W*(chart|chart_ref|path|repoURL|url)\b.*gha-runner-scale-set|^\W*githubConfigUrl\b|)"
      R"(^\W*(runnerScaleSetName|minRunners|maxRunners|containerMode|githubConfigSecret|)"
      R"(listenerTemplate|controllerServiceAccount|watchSingleNamespace)\W*:|kind:\W*AutoscalingRunnerSet|)"
      R"(apiVersion:\W*actions\.summerwind\.dev)");
  return LineMatching(file, in_yaml);
}

bool HasHelmCommand(const Json& value) {
  const std::string& text = AsText(value);
  return (Contains(text, "helm ") && Contains(text, names::kScaleSetChart)) ||
         std::any_of(value.begin(), value.end(), HasHelmCommand);
}

void NoteScript(Reading& reading, const Location& location) {
  reading.AddNote(
      fmt::format("{}: scripts are not read, so the names, versions and --set flags in this one "
                  "are not checked",
                  location.ToString()));
}

bool HasValuesBeside(const Reading& reading, const Path& file) {
  return std::ranges::any_of(reading.installs, [&](const Install& install) {
    return install.form == kPlainValuesForm && FolderOf(install.location.file) == FolderOf(file);
  });
}

bool IsScript(const Path& path) {
  return !path.has_extension() || IsOneOf(path.extension().string(), {".sh", ".ps1"});
}

}  // namespace

void RefuseIfArc(Reading& reading, const Node& document) {
  const Json& json = document.json();
  const std::string& kind = Text(json, "kind");
  if (names::IsLegacyApi(Text(json, "apiVersion"))) {
    return reading.AddError(InputError(document.location(), LegacyRefusal("this is a " + kind)));
  }
  // These only say where a chart is, or what its values are called, or are arcsim's own files.
  if (IsOneOf(kind, {"OCIRepository", "HelmRepository", "CustomResourceDefinition"}) ||
      Has(json, "steps") || Has(json, "scenarios") || Has(json, "$schema") ||
      (kind == "HelmChart" && Text(json, "apiVersion").starts_with("source.")))
    return;
  const std::optional<Node> found = FindInstallIn(document, false);
  if (!found) {
    if (kind.empty() && HasHelmCommand(json)) NoteScript(reading, document.location());
    return;
  }
  if (HasValuesBeside(reading, document.location().file) && kind.empty() &&
      !Contains(Dump(json), "githubConfig")) {
    return reading.AddWarning(found->location(),
                              "this names ARC's chart in a form that arcsim cannot read, so the "
                              "values beside it are checked under an assumed name and version");
  }
  reading.AddError(
      InputError(found->location(),
                 fmt::format("this {} installs ARC in a form that arcsim cannot read; {}",
                             kind.empty() ? "file" : kind + " of " + Text(json, "apiVersion"),
                             kRenderAdvice)));
}

void RefuseIfArc(Reading& reading, const SourceFile& file) {
  // In square brackets it is only a key of some values.
  static const RE2 in_program(R"(["'/]gha-runner-scale-set(-controller)?(\s|["']?$|["'][^\]]))");
  if (file.error) {
    if (file.is_named || LineOfInstallInYaml(file) > 0) return reading.AddError(*file.error);
    if (HasValuesBeside(reading, file.path) && Contains(file.path.stem().string(), "values"))
      reading.AddWarning(file.error->location(), "this file is skipped: " + file.error->cause());
    return;
  }
  const int line = LineMatching(file, in_program);
  const std::string text = line > 0 ? Lower(file.text) : "";
  if (!Contains(text, "helm") && !Contains(text, "chart")) return;
  const Location location = {file.path, line};
  if (IsScript(file.path)) return NoteScript(reading, location);
  const bool is_terraform = IsOneOf(file.path.extension().string(), {".tf", ".tofu", ".hcl"});
  reading.AddError(InputError(
      location,
      fmt::format("this {} names ARC's chart, and arcsim runs nothing to learn its values; {}",
                  is_terraform ? "Terraform file" : "program", kRenderAdvice)));
}

bool RefuseTemplateIfArc(Reading& reading, const SourceFile& file) {
  const int line = LineOfInstallInYaml(file);
  if (line == 0) return false;
  reading.AddError(InputError({file.path, line},
                              "this Helm template installs ARC, and `check` does not render your "
                              "own charts; check what `helm template` prints for this one"));
  return true;
}

}  // namespace arcsim::setup
