#include "sim/setup/nodes.h"

namespace arcsim::setup {
namespace {

// Parts that `original` lacks get `line`.
LineTree LinesFor(const Json& value, const Node* original, int line) {
  LineTree lines{.line = original != nullptr ? original->location().line : line};
  const bool was_map = original != nullptr && original->json().is_object();
  for (const auto& [key, member] : AsEntries(value)) {
    const std::optional<Node> was = was_map ? original->Find(key) : std::nullopt;
    lines.parts.push_back(LinesFor(member, was ? &*was : nullptr, lines.line));
    lines.parts.back().key = key;
  }
  const bool was_list = original != nullptr && original->json().is_array();
  const std::vector<Node> items = was_list ? original->Items() : std::vector<Node>();
  for (std::size_t i = 0; i < AsItems(value).size(); ++i)
    lines.parts.push_back(LinesFor(value[i], i < items.size() ? &items[i] : nullptr, lines.line));
  return lines;
}

}  // namespace

std::optional<Node> NodeAt(const Node& node, KeyPath path) {
  std::optional<Node> found = node;
  for (const std::string_view key : path) {
    if (!Has(found->json(), key)) return std::nullopt;
    found = found->Find(key);
  }
  return found;
}

std::vector<Node> ItemsAt(const Node& node, KeyPath path) {
  const std::optional<Node> list = NodeAt(node, path);
  return list ? list->Items() : std::vector<Node>();
}

std::vector<Node> AnyItemsAt(const Node& node, KeyPath path) {
  const std::optional<Node> list = NodeAt(node, path);
  return list && list->json().is_array() ? list->Items() : std::vector<Node>();
}

std::string ScalarText(const Json& value) {
  return value.is_number() || value.is_boolean() ? Dump(value) : AsText(value);
}

Node NodeOf(Json value, const Location& location) {
  LineTree lines = LinesFor(value, nullptr, location.line);
  return {{std::move(value), std::move(lines)}, location.file};
}

Node ChangedNode(const Node& original, Json changed) {
  if (changed == original.json()) return original;
  LineTree lines = LinesFor(changed, &original, 0);
  return {{std::move(changed), std::move(lines)}, original.location().file};
}

}  // namespace arcsim::setup
