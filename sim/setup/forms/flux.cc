#include "sim/setup/forms/flux.h"

#include <ranges>

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/setup/arc_charts.h"
#include "sim/setup/forms/secrets.h"
#include "sim/setup/forms/wrapper_chart.h"
#include "sim/setup/helm_set.h"

namespace arcsim::setup {
namespace {

struct ChartSource {
  // Its name, path or URL.
  std::string chart;
  std::string version;
  // The object that names them, if that is not the HelmRelease.
  const Manifest* holder = nullptr;
  bool is_missing = false;
};

const Manifest* FindReferred(const Reading& reading, const Manifest& from, const Json& reference) {
  const std::string& ns = Text(reference, "namespace");
  return reading.FindManifest(Text(reference, "kind"), ns.empty() ? from.ns() : ns,
                              Text(reference, "name"), from.origin);
}

// A chart in a Git repository has the version of the commit, which only a release's tag tells.
ChartSource FromChartSpec(const Reading& reading, const Manifest& from, const Json& spec) {
  ChartSource source{Text(spec, "chart"), ScalarText(At(spec, "version"))};
  if (Text(spec, "sourceRef", "kind") != "GitRepository") {
    if (source.version.empty()) source.version = "*";
    return source;
  }
  source.holder = FindReferred(reading, from, At(spec, "sourceRef"));
  source.version =
      source.holder != nullptr ? Text(source.holder->json(), "spec", "ref", "tag") : "";
  return source;
}

ChartSource SourceOf(const Reading& reading, const Manifest& helm_release) {
  const Json& spec = At(helm_release.json(), "spec");
  if (!Has(spec, "chartRef"))
    return FromChartSpec(reading, helm_release, At(spec, "chart", "spec"));
  const Manifest* holder = FindReferred(reading, helm_release, At(spec, "chartRef"));
  if (holder == nullptr) return {.chart = Text(spec, "chartRef", "name"), .is_missing = true};
  const Json& held = At(holder->json(), "spec");
  ChartSource source = FromChartSpec(reading, *holder, held);
  if (holder->kind() == "OCIRepository") {
    const Json& ref = At(held, "ref");
    source = {Text(held, "url"), ScalarText(At(ref, Has(ref, "semver") ? "semver" : "tag"))};
  }
  source.holder = holder;
  return source;
}

// Returns whether it could be read.
bool AddValuesFrom(Reading& reading, const Manifest& helm_release, const Node& reference,
                   Install& install) {
  const std::string key = reference.TextOr("valuesKey", "values.yaml");
  const std::string target = reference.TextOr("targetPath");
  const std::string what = fmt::format("the key {} of the {} {}", key, reference.TextOr("kind"),
                                       reference.TextOr("name"));
  const Manifest* holder = FindReferred(reading, helm_release, reference.json());
  const std::optional<Node> text = holder != nullptr ? ReadableData(*holder, key) : std::nullopt;
  if (text) {
    install.AddFile(text->location().file);
    if (!target.empty()) {
      SetValue(install, reference, target, TypedAsHelmSet(AsText(text->json())));
    } else if (const std::string& file = Lookup(holder->data_files, key); !file.empty()) {
      reading.AddValuesFile(install, file, reference, FluxVariables(reading, *holder));
    } else {
      reading.AddEmbeddedValues(install, *text);
    }
    return true;
  }
  if (!target.empty()) {
    // It is then stood in for like any other variable.
    SetValue(install, reference, target, fmt::format("${{{}}}", key));
    return true;
  }
  if (Flag(reference.json(), "optional") && holder == nullptr) {
    reading.AddNote(fmt::format("{}: {} is optional, and is not in these files",
                                reference.location().ToString(), what));
    return true;
  }
  if (reference.TextOr("kind") != "Secret") {
    reference.Fail(
        fmt::format("this Flux HelmRelease takes values from {}, which is not in these "
                    "files; add the file or folder that has it",
                    what));
  }
  reading.AddWarning(reference.location(),
                     fmt::format("the values in {} are not checked, since it is encrypted or not "
                                 "in these files; add a file that has it decrypted",
                                 what));
  return false;
}

bool HasScaleSetValues(const Reading& reading, const Manifest& helm_release) {
  const Json& spec = At(helm_release.json(), "spec");
  return Has(spec, "values", "githubConfigUrl") ||
         std::ranges::any_of(Items(spec, "valuesFrom"), [&](const Json& reference) {
           const Manifest* holder = FindReferred(reading, helm_release, reference);
           return Text(reference, "targetPath").starts_with("githubConfig") ||
                  (holder != nullptr && Contains(Dump(holder->json()), "githubConfigUrl"));
         });
}

void ReadFluxValues(Reading& reading, const Manifest& helm_release, Install& install) {
  const std::vector<Node> references = ItemsAt(helm_release.node, {"spec", "valuesFrom"});
  const auto add_references = [&](bool with_target) {
    for (const Node& reference : references) {
      if (Has(reference.json(), "targetPath") != with_target) continue;
      install.is_installed_by_hand |= !AddValuesFrom(reading, helm_release, reference, install);
    }
  };
  add_references(false);
  if (const auto values = NodeAt(helm_release.node, {"spec", "values"})) install.AddValues(*values);
  for (const Node& patch : helm_release.patches) {
    install.AddFile(patch.location().file);
    if (const auto values = NodeAt(patch, {"spec", "values"})) install.layers.push_back(*values);
  }
  if (install.is_installed_by_hand && install.values.empty()) {
    helm_release.node.Fail(
        "all values of this Flux HelmRelease are in a Secret that cannot be read; add a file that "
        "has the Secret decrypted, or check what `helm get values` prints");
  }
  add_references(true);
}

}  // namespace

bool IsFluxKustomization(const Manifest& manifest) {
  return manifest.Is("kustomize.toolkit.fluxcd.io/", "Kustomization");
}

bool IsFluxHelmRelease(const Manifest& manifest) {
  return manifest.Is("helm.toolkit.fluxcd.io/", "HelmRelease");
}

std::optional<Path> FolderAppliedBy(const Reading& reading, const Node& kustomization) {
  const Json& spec = At(kustomization.json(), "spec");
  // A path such as "./" exists in every repository, so it does not show that the source is this
  // one. The source that Flux is started with has its usual name, or is not in the files.
  if (IsTopPath(Text(spec, "path")) && Text(spec, "sourceRef", "name") != "flux-system" &&
      (Text(spec, "sourceRef", "kind") != "GitRepository" ||
       FindReferred(reading, {kustomization}, At(spec, "sourceRef")) != nullptr))
    return std::nullopt;
  const std::optional<Path> folder = reading.files.FromTop(kustomization, Text(spec, "path"));
  return folder && IsFolder(*folder) ? folder : std::nullopt;
}

StringMap FluxVariables(const Reading& reading, const Manifest& applied) {
  StringMap variables = reading.variables;
  if (!applied.flux_kustomization) return variables;
  const Manifest kustomization{*applied.flux_kustomization, applied.origin};
  const Json& post_build = At(kustomization.json(), "spec", "postBuild");
  // The first to give a variable keeps it, so the sources are taken from the last to the first.
  for (const auto& [name, value] : Entries(post_build, "substitute"))
    variables.emplace(name, ScalarText(value));
  for (const Json& source : Items(post_build, "substituteFrom") | std::views::reverse) {
    const Manifest* holder = FindReferred(reading, kustomization, source);
    if (holder == nullptr) continue;
    for (const std::string& name : DataKeys(*holder)) {
      if (const auto value = ReadableData(*holder, name))
        variables.emplace(name, AsText(value->json()));
    }
  }
  return variables;
}

void ReadHelmRelease(Reading& reading, const Manifest& helm_release) {
  const Json& spec = At(helm_release.json(), "spec");
  // Without a chart it is a patch.
  if (!Has(spec, "chart") && !Has(spec, "chartRef")) return;
  const ChartSource source = SourceOf(reading, helm_release);
  std::optional<Path> folder;
  if (Text(spec, "chart", "spec", "sourceRef", "kind") == "GitRepository")
    folder = reading.files.FromTop(helm_release.node, source.chart);
  const bool is_wrapper = folder && ChartHoldsArc(reading.files, *folder);
  std::optional<charts::Chart> chart = ChartNamedBy(source.chart);
  if (source.is_missing && (AreScaleSetValues(At(spec, "values")) ||
                            HasScaleSetValues(reading, helm_release) || chart)) {
    NodeAt(helm_release.node, {"spec", "chartRef"})
        ->Fail(fmt::format("the chart of this Flux HelmRelease comes from the {} {}, which is not "
                           "in these files; add the file or folder that has it",
                           Text(spec, "chartRef", "kind"), source.chart));
  }
  if (!chart && !is_wrapper) {
    if (source.is_missing && Contains(source.chart, "runner")) {
      reading.AddWarning(
          helm_release.node.location(),
          fmt::format("this HelmRelease is not checked: its source {} is not in these files, "
                      "so it is not known whether it is ARC's",
                      source.chart));
    }
    if (!HasScaleSetValues(reading, helm_release)) return;
    helm_release.node.Fail(fmt::format(
        "this Flux HelmRelease has a scale set's values, but its chart {} is not ARC's and is not "
        "in these files; check what `helm template` prints for it",
        source.chart));
  }

  Install install =
      Install::DeclaredBy(helm_release.node, "Flux HelmRelease",
                          chart.value_or(charts::Chart::kScaleSet), helm_release.origin);
  if (install.chart == charts::Chart::kLegacy && !is_wrapper) return reading.AddInstall(install);
  const std::string& target = Text(spec, "targetNamespace");
  install.ns = target.empty() ? helm_release.ns() : target;
  install.name = Text(spec, "releaseName");
  if (install.name.empty())
    install.name = target.empty() ? helm_release.name() : target + "-" + helm_release.name();
  install.version = source.version;
  if (source.holder != nullptr) install.AddFile(source.holder->node.location().file);
  install.has_digest_suffix = Text(spec, "chartRef", "kind") == "OCIRepository";
  ReadFluxValues(reading, helm_release, install);
  for (const Node& renderer : ItemsAt(helm_release.node, {"spec", "postRenderers"})) {
    if (const auto kustomization = NodeAt(renderer, {"kustomize"}))
      install.post_renderers.push_back({*kustomization, FolderOf(install.location.file)});
  }
  if (is_wrapper) return ReadChartRelease(reading, *folder, install);
  reading.AddInstall(std::move(install));
}

}  // namespace arcsim::setup
