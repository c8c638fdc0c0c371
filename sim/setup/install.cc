#include "sim/setup/install.h"

#include <algorithm>

#include "core/base/text.h"
#include "sim/setup/source_files.h"

namespace arcsim::setup {
namespace {

std::optional<sim::Node> ChildOf(const sim::Node& node, const std::string& step) {
  if (node.json().is_object()) return node.Find(step);
  const std::optional<std::int64_t> index = ParseInt(step);
  if (!index || *index < 0 || *index >= std::ssize(AsItems(node.json()))) return std::nullopt;
  return node.Items().at(*index);
}

}  // namespace

std::tuple<bool, std::size_t, std::size_t> Origin::ClosenessTo(const Origin& other) const {
  return {root == other.root, SharedDepth(root, other.root), SharedDepth(file, other.file)};
}

Install Install::DeclaredBy(const sim::Node& declaration, std::string form, charts::Chart chart,
                            Origin origin) {
  Install install{{.chart = chart}};
  install.form = std::move(form);
  install.location = declaration.location();
  install.files = {install.location.file};
  install.origin = std::move(origin);
  return install;
}

void Install::AddValues(const sim::Node& layer) {
  AddFile(layer.location().file);
  if (layer.json().is_null()) return;
  sim::MergeValues(values, layer.ToMap());
  layers.push_back(layer);
}

void Install::AddFile(const std::string& file) {
  if (std::ranges::count(files, file) == 0) files.push_back(file);
}

Location Install::LocationOf(std::string_view path) const {
  const Strings steps = Split(ReplaceAll(ReplaceAll(path, "[", "."), "]", ""), '.');
  Location best = location;
  std::size_t best_depth = 1;
  for (sim::Node node : layers) {
    std::size_t depth = 0;
    for (; depth < steps.size(); ++depth) {
      const std::optional<sim::Node> child = ChildOf(node, steps[depth]);
      if (!child) break;
      node = *child;
    }
    if (depth < best_depth) continue;
    best = node.location();
    best_depth = depth;
  }
  return best;
}

}  // namespace arcsim::setup
