#include "sim/scenario/crd_fields.h"

#include <ranges>

#include <fmt/format.h>
#include <re2/re2.h>

#include "controller/charts/crds/legacy_crds.h"
#include "controller/charts/crds/scale_set_crds.h"
#include "controller/names/kinds.h"
#include "core/base/text.h"

namespace arcsim::sim {
namespace {

// How far a path leads into a schema.
struct SchemaPlace {
  const Json* schema = nullptr;
  std::size_t depth = 0;
};

std::vector<SchemaPlace> FollowSchemas(const Json& crd, const Strings& path) {
  std::vector<SchemaPlace> places;
  for (const Json& version : Items(crd, "spec", "versions")) {
    SchemaPlace place{&At(version, "schema", "openAPIV3Schema")};
    for (; place.depth < path.size(); ++place.depth) {
      const std::string& key = path[place.depth];
      const Json* next =
          key == kAnyItem ? &At(*place.schema, "items") : &At(*place.schema, "properties", key);
      if (next->is_null() && key != kAnyItem) next = &At(*place.schema, "additionalProperties");
      if (!next->is_object()) break;
      place.schema = next;
    }
    places.push_back(place);
  }
  return places;
}

bool LacksField(const SchemaPlace& place, const Strings& path) {
  return place.depth < path.size() && path[place.depth] != kAnyItem &&
         Has(*place.schema, "properties") && !Has(*place.schema, "additionalProperties") &&
         !Flag(*place.schema, "x-kubernetes-preserve-unknown-fields");
}

bool FitsType(const SchemaPlace& place, const Term& term) {
  const std::string& type = Text(*place.schema, "type");
  if (type.empty()) return true;
  if (place.depth < term.path.size())
    return type == (term.path[place.depth] == kAnyItem ? "array" : "object");
  const bool is_number = IsOneOf(type, {"integer", "number"});
  if (IsOneOf(term.operation, {"$exists", "$saved"}) || term.operand.is_null()) return true;
  if (term.TestsText()) return type == "string";
  // A bound also compares with text that holds a duration.
  if (!term.operation.empty()) return is_number || type == "string";
  return term.operand.is_boolean() ? type == "boolean" : is_number;
}

// Every object has these, whatever its CRD says.
bool IsCommonField(const Strings& path) {
  return path.empty() ||
         IsOneOf(path.front(), {"apiVersion", "kind", "metadata", "name", "namespace", "labels"});
}

std::string ShowFieldPath(const Strings& path, std::size_t length) {
  return ReplaceAll(Join(Strings(path.begin(), path.begin() + static_cast<int>(length)), "."),
                    ".[]", "[]");
}

// Building a release's CRDs takes milliseconds, so this stops once `visit` returns true.
bool AnyReleasedCrd(const std::string& kind, const auto& visit) {
  const auto any_of_kind = [&](const std::vector<SharedJson>& crds) {
    return std::ranges::any_of(crds, [&](const SharedJson& crd) {
      return Text(*crd, "spec", "names", "kind") == kind && visit(*crd);
    });
  };
  return std::ranges::any_of(
             releases::Versions() | std::views::reverse,
             [&](const std::string& version) {
               return any_of_kind(charts::ScaleSetCrds(releases::ChartTraitsOf({version})));
             }) ||
         any_of_kind(charts::LegacyCrds({.has_short_names = true}));
}

}  // namespace

std::optional<std::string> ExplainWrongFieldType(const std::string& kind, const Term& term,
                                                 const std::vector<SharedJson>& crds) {
  if (IsCommonField(term.path)) return std::nullopt;
  std::optional<SchemaPlace> misfit;
  for (const SharedJson& crd : crds) {
    for (const SchemaPlace& place : FollowSchemas(*crd, term.path)) {
      if (LacksField(place, term.path)) continue;
      if (FitsType(place, term)) return std::nullopt;
      misfit = place;
    }
  }
  if (!misfit) return std::nullopt;
  // The value is not shown, since it may be a secret.
  std::string_view asked = term.TestsText()            ? "text"
                           : term.operand.is_boolean() ? "true or false"
                                                       : "a number";
  if (misfit->depth < term.path.size())
    asked = term.path[misfit->depth] == kAnyItem ? "a list" : "a map";
  return fmt::format("`{}` of {} has the type {} in its CRD, and the pattern asks for {}",
                     ShowFieldPath(term.path, misfit->depth), kind, Text(*misfit->schema, "type"),
                     asked);
}

std::optional<std::string> ExplainFieldOfNoCrd(const std::string& kind, const Strings& path,
                                               const std::vector<SharedJson>& crds) {
  if (IsCommonField(path)) return std::nullopt;
  SchemaPlace deepest;
  const auto has_field = [&](const Json& crd) {
    for (const SchemaPlace& place : FollowSchemas(crd, path)) {
      if (!LacksField(place, path)) return true;
      if (deepest.schema == nullptr || place.depth > deepest.depth) deepest = place;
    }
    return false;
  };
  if (std::ranges::any_of(crds, [&](const SharedJson& crd) { return has_field(*crd); }) ||
      AnyReleasedCrd(kind, has_field) || deepest.schema == nullptr) {
    return std::nullopt;
  }
  Strings fields;
  for (const auto& [name, schema] : Entries(*deepest.schema, "properties"))
    fields.emplace_back(name);
  return fmt::format("no release's CRD has the field `{}` of {}{}",
                     ShowFieldPath(path, deepest.depth + 1), kind,
                     Suggestion(path[deepest.depth], fields));
}

std::optional<std::string> ExplainFieldOfNoCrd(const event::FieldPruned& pruned) {
  if (!pruned.crd.ends_with(names::kGroup) && !pruned.crd.ends_with(names::kLegacyGroup))
    return std::nullopt;
  // Go clients write a null one into every template, and nothing is lost with it.
  if (pruned.path.ends_with(".metadata.creationTimestamp")) return std::nullopt;
  static const RE2 index(R"(\[\d+\])");
  std::string path = pruned.path;
  RE2::GlobalReplace(&path, index, ".[]");
  return ExplainFieldOfNoCrd(pruned.kind, Split(path, '.'), {});
}

}  // namespace arcsim::sim
