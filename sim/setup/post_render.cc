#include "sim/setup/post_render.h"

#include "sim/setup/forms/kustomize_program.h"

namespace arcsim::setup {

std::optional<std::vector<Json>> PostRender(Reading& reading, const Install& install,
                                            const std::vector<Json>& rendered) {
  if (install.post_renderers.empty()) return std::nullopt;
  std::vector<Manifest> manifests;
  manifests.reserve(rendered.size());
  for (const Json& object : rendered) manifests.push_back({NodeOf(object, install.location)});
  std::optional<Kustomization> outermost;
  std::optional<Node> change;
  for (const PostRenderer& step : install.post_renderers) {
    // The chart has its namespace already. The step's other objects are absent, so its patches of
    // those must be allowed to find nothing.
    Kustomization next = {.settings = step.kustomization.Without("namespace").Without("kind"),
                          .folder = step.folder,
                          .is_incomplete = true};
    if (!change) change = FirstChangeTo(next, manifests);
    if (outermost) {
      next.bases.push_back(*std::move(outermost));
    } else {
      next.manifests = manifests;
    }
    outermost = std::move(next);
  }
  if (!change) return std::nullopt;
  const std::optional<std::vector<Manifest>> built = BuildWithKustomize(reading, *outermost);
  if (!built) throw NeedsKustomize(*change);
  std::vector<Json> objects;
  for (const Manifest& manifest : *built) objects.push_back(manifest.json());
  if (std::ranges::is_permutation(objects, rendered)) return std::nullopt;
  return objects;
}

}  // namespace arcsim::setup
