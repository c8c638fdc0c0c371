#include "fakes/apply/field_set.h"

#include <span>

#include "core/base/json_parse.h"
#include "core/base/text.h"

namespace arcsim::apply {
namespace {

// Lets `change` edit the children of the node at `step`, then puts the node back into valid
// FieldsV1 form.
template <class Change>
void EditNode(Json& tree, const std::string& step, bool member, const Change& change) {
  Json& node = tree[step];
  node.erase(kSelf);
  change(node);
  if (member && !node.empty()) node[kSelf] = Json::object();
  if (!member && node.empty()) tree.erase(step);
}

void AddTree(Json& tree, const Json& other) {
  for (const auto& [step, theirs] : AsEntries(other)) {
    if (step == kSelf) continue;
    const Json& ours = At(tree, step);
    if (ours.is_null()) {
      tree[step] = theirs;
    } else {
      EditNode(tree, step, IsMember(ours) || IsMember(theirs),
               [&](Json& node) { AddTree(node, theirs); });
    }
  }
}

void RemoveTree(Json& tree, const Json& other) {
  for (const auto& [step, theirs] : AsEntries(other)) {
    const Json& ours = At(tree, step);
    if (ours.is_null()) continue;
    EditNode(tree, step, IsMember(ours) && !IsMember(theirs),
             [&](Json& node) { RemoveTree(node, theirs); });
  }
}

void RemoveNamed(Json& tree, std::span<const std::string_view> names) {
  const std::string step = FieldStep(names.front());
  if (names.size() == 1) {
    tree.erase(step);
  } else if (const Json& ours = At(tree, step); !ours.is_null()) {
    EditNode(tree, step, IsMember(ours), [&](Json& node) { RemoveNamed(node, names.subspan(1)); });
  }
}

FieldSet Intersect(const Json& tree, const Json& other) {
  FieldSet both;
  for (const auto& [step, theirs] : AsEntries(other)) {
    const Json& ours = At(tree, step);
    if (step == kSelf || ours.is_null()) continue;
    both.Put(step, IsMember(ours) && IsMember(theirs), Intersect(ours, theirs));
  }
  return both;
}

void ListPaths(const Json& tree, const std::string& prefix, Strings& paths) {
  for (const auto& [step, node] : AsEntries(tree)) {
    if (step != kSelf && IsMember(node)) paths.push_back(prefix + DescribeStep(step));
  }
  for (const auto& [step, node] : AsEntries(tree)) {
    if (!node.empty()) ListPaths(node, prefix + DescribeStep(step), paths);
  }
}

std::optional<std::string> CanonicalStep(std::string_view step) {
  if (step.starts_with("f:")) return std::string(step);
  if (!step.starts_with("k:") && !step.starts_with("v:")) return std::nullopt;
  const Result<Json> value = ParseJson(step.substr(2));
  if (!value.ok() || (step.starts_with("k:") && !value->is_object())) return std::nullopt;
  return std::string(step.substr(0, 2)) + Dump(*value);
}

}  // namespace

bool IsMember(const Json& node) {
  return node.is_object() && (node.empty() || node.contains(kSelf));
}

std::string FieldStep(std::string_view name) { return std::string("f:").append(name); }

std::string DescribeStep(std::string_view step) {
  if (step.starts_with("f:")) return "." + std::string(step.substr(2));
  if (step.starts_with("v:")) return "[=" + std::string(step.substr(2)) + "]";
  Strings keys;
  if (const Result<Json> parsed = ParseJson(step.substr(2)); parsed.ok()) {
    for (const auto& [key, value] : AsEntries(*parsed)) keys.push_back(key + "=" + Dump(value));
  }
  return "[" + Join(keys, ",") + "]";
}

std::optional<FieldSet> FieldSet::Parse(const Json& fields) {
  if (!fields.is_object() && !fields.is_null()) return std::nullopt;
  FieldSet set;
  for (const auto& [written, node] : AsEntries(fields)) {
    if (written == kSelf) continue;
    std::optional<std::string> step = CanonicalStep(written);
    std::optional<FieldSet> below = Parse(node);
    if (!step || !below) return std::nullopt;
    set.Put(*std::move(step), IsMember(node), *std::move(below));
  }
  return set;
}

void FieldSet::Put(const std::string& step, bool member, FieldSet below) {
  if (!member && below.empty()) return;
  if (member && !below.empty()) below.tree_[kSelf] = Json::object();
  tree_[step] = std::move(below.tree_);
}

void FieldSet::Add(const FieldSet& other) { AddTree(tree_, other.tree_); }

void FieldSet::Remove(const FieldSet& other) { RemoveTree(tree_, other.tree_); }

FieldSet FieldSet::Intersection(const FieldSet& other) const {
  return Intersect(tree_, other.tree_);
}

void FieldSet::RemoveBranch(std::initializer_list<std::string_view> names) {
  RemoveNamed(tree_, names);
}

Strings FieldSet::Paths() const {
  Strings paths;
  ListPaths(tree_, "", paths);
  return paths;
}

}  // namespace arcsim::apply
