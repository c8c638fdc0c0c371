#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/json.h"

namespace arcsim::apply {

// A set of paths into an object. Each step of a path is "f:NAME" for a field, `k:{"KEY":VALUE}` for
// an item of a keyed list, or "v:VALUE" for an item of a set. A path's presence says nothing of the
// paths above or below it. It is held in the FieldsV1 form, so reading and writing that is free,
// and an operation costs in proportion to its argument.
class FieldSet {
 public:
  FieldSet() : tree_(Json::object()) {}
  // `fields` must have come from tree().
  explicit FieldSet(Json fields) : tree_(std::move(fields)) {}
  // From FieldsV1 that a client wrote.
  static std::optional<FieldSet> Parse(const Json& fields);

  bool empty() const { return tree_.empty(); }
  const Json& tree() const& { return tree_; }
  Json tree() && { return std::move(tree_); }

  // Adds the paths of `below` under a new first step, and that step itself if `member`.
  void Put(const std::string& step, bool member, FieldSet below = {});
  void Add(const FieldSet& other);
  void Remove(const FieldSet& other);
  FieldSet Intersection(const FieldSet& other) const;
  // Removes the field at this path of names, and all that is below it.
  void RemoveBranch(std::initializer_list<std::string_view> names);

  // As conflicts name them, such as `.spec.containers[name="main"].image`.
  Strings Paths() const;

 private:
  Json tree_;
};

// Marks a node that is a member although it has children. A node without children always is one.
inline constexpr std::string_view kSelf = ".";

// Whether a node of a tree, which may be null, is itself in the set.
bool IsMember(const Json& node);

std::string FieldStep(std::string_view name);
// One step, as it reads in a path.
std::string DescribeStep(std::string_view step);

}  // namespace arcsim::apply
