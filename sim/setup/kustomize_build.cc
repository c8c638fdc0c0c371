#include "sim/setup/kustomize_build.h"

#include "sim/setup/forms/kustomize_program.h"

namespace arcsim::setup {
namespace {

std::vector<Manifest> ManifestsLeadingToArc(FileGraph& graph, const Kustomization& kustomization) {
  std::vector<Manifest> manifests = ListedManifests(kustomization);
  std::erase_if(manifests, [&](const Manifest& manifest) { return !graph.LeadsToArc(manifest); });
  return manifests;
}

// The first setting in the tree that only `kustomize` can apply.
std::optional<Node> FirstChange(FileGraph& graph, const Kustomization& kustomization,
                                bool skips_flux_defaults = false) {
  const std::vector<Manifest> ours = ManifestsLeadingToArc(graph, kustomization);
  if (ours.empty()) return std::nullopt;
  if (auto change = FirstChangeTo(kustomization, ours, skips_flux_defaults)) return change;
  for (const Kustomization& base : kustomization.bases) {
    if (auto change = FirstChange(graph, base, skips_flux_defaults)) return change;
  }
  return std::nullopt;
}

// Moves the bases that have nothing of ARC's out, since `kustomize` is slow on a whole repository
// and would fail on any other application's mistake. Their objects are kept as they are listed.
void MoveUnrelatedBasesOut(FileGraph& graph, Kustomization& kustomization,
                           std::vector<Manifest>& others) {
  const Json& settings = kustomization.settings.json();
  if (Has(settings, "replacements") || Has(settings, "vars")) return;
  Kustomization rest{kustomization.settings, kustomization.folder};
  std::erase_if(kustomization.bases, [&](Kustomization& base) {
    const bool is_other = ManifestsLeadingToArc(graph, base).empty();
    if (is_other) rest.bases.push_back(base);
    if (!is_other) MoveUnrelatedBasesOut(graph, base, rest.manifests);
    return is_other;
  });
  kustomization.is_incomplete |= !rest.bases.empty();
  std::ranges::move(ListedManifests(rest), std::back_inserter(others));
}

void WarnOfAbsentParts(Reading& reading, FileGraph& graph, const Kustomization& kustomization) {
  for (const Kustomization& base : kustomization.bases) WarnOfAbsentParts(reading, graph, base);
  for (const Node& entry : kustomization.absent) {
    // A component changes all that is below it, and a resource matters only beside ARC's own.
    const bool matters =
        entry.key() == "components"
            ? !ManifestsLeadingToArc(graph, kustomization).empty()
            : std::ranges::any_of(kustomization.manifests, [&](const Manifest& manifest) {
                return graph.IsArcObject(manifest.json());
              });
    if (!matters) continue;
    reading.AddWarning(entry.location(),
                       ScalarText(entry.json()) + " is not read, since it is remote or missing");
  }
}

}  // namespace

std::vector<Manifest> BuildKustomization(Reading& reading, FileGraph& graph,
                                         Kustomization kustomization) {
  WarnOfAbsentParts(reading, graph, kustomization);
  const auto change = FirstChange(graph, kustomization);
  if (!change) return ListedManifests(kustomization);
  std::vector<Manifest> manifests;
  MoveUnrelatedBasesOut(graph, kustomization, manifests);
  std::optional<std::vector<Manifest>> built = BuildWithKustomize(reading, kustomization);
  if (!built) {
    if (const auto needed = FirstChange(graph, kustomization, /*skips_flux_defaults=*/true))
      throw NeedsKustomize(*needed);
    reading.AddWarning(change->location(),
                       "this patch of Flux Kustomizations is not applied, since neither "
                       "`kustomize` nor `kubectl` is on PATH");
    built = ListedManifests(kustomization);
  }
  std::ranges::move(*built, std::back_inserter(manifests));
  return manifests;
}

}  // namespace arcsim::setup
