#include "fakes/schema/custom/decode.h"

#include <cmath>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/types/round_trip.h"
#include "fakes/schema/field.h"

namespace arcsim::schema {
namespace {

// Each path is built backwards on the way up from a dropped field, so no path is built for an
// object with no unknown fields.
class Pruner {
 public:
  enum class Unknown {
    kDrop,
    kKeepHere,  // Pruning resumes under a declared property.
    kKeepBelow,
  };

  struct Options {
    bool drops_nulls = true;
    bool fills_defaults = true;
  };

  explicit Pruner(Options options) : options_(options) {}

  void Visit(const Node& schema, Json& value, Unknown unknown, bool is_resource = false,
             const Json& decoded = Nothing()) {
    if (options_.fills_defaults && value.is_null() && !schema.nullable)
      value = schema.default_value;
    if (schema.preserves_unknown && unknown == Unknown::kDrop) unknown = Unknown::kKeepHere;
    if (value.is_object()) {
      VisitObject(schema, value, unknown, is_resource || schema.is_resource, decoded);
    } else if (value.is_array()) {
      VisitItems(schema.items ? *schema.items : Undescribed(), value, unknown);
    } else if (value.is_number_float()) {
      WriteAsGoWould(value);
    }
  }

  std::vector<PrunedField> TakePruned() {
    for (PrunedField& field : pruned_) {
      if (field.path.starts_with('.')) field.path.erase(0, 1);
    }
    std::ranges::sort(pruned_, {}, &PrunedField::path);
    return std::move(pruned_);
  }

 private:
  // Stands for the schema of a value that has none: it knows no field, and allows null.
  static const Node& Undescribed() {
    static const Node node{.nullable = true};
    return node;
  }

  // Go stores 3.0 as 3.
  static void WriteAsGoWould(Json& value) {
    const double number = value.get<double>();
    if (std::abs(number) < 1e15 && number == std::trunc(number)) {
      value = static_cast<std::int64_t>(number);
    }
  }

  // Parts are visited as copies, and written back only if they changed, so that the rest stays
  // shared.
  void VisitObject(const Node& schema, Json& object, Unknown unknown, bool is_resource,
                   const Json& decoded) {
    if (options_.fills_defaults && schema.has_defaulted_property) {
      for (const auto& [name, property] : schema.properties) {
        if (!property.default_value.is_null()) object.emplace(name, property.default_value);
      }
    }
    object.Seal();
    const Json given = object;
    for (const auto& [key, held] : AsEntries(given)) {
      const Json& before = At(decoded, key);
      if (held.IsSharedWith(before)) continue;
      Json value = held;
      if (!VisitEntry(schema, key, value,
                      is_resource && IsResourceField(key) ? Unknown::kKeepBelow : unknown,
                      before)) {
        object.erase(key);
      } else if (!value.IsSameAs(held)) {
        object[key] = std::move(value);
      }
    }
  }

  // Whether the entry stays.
  bool VisitEntry(const Node& parent, const std::string& key, Json& value, Unknown unknown,
                  const Json& decoded) {
    const Node* schema = parent.ForKey(key);
    if (schema == nullptr && parent.other_keys != Node::OtherKeys::kUnknown) {
      schema = &Undescribed();
    }
    if (schema == nullptr) {
      if (unknown != Unknown::kDrop) return true;
      pruned_.push_back({"." + key, NearestProperty(parent, key)});
      return false;
    }
    if (value.is_null() && !schema->nullable && schema->default_value.is_null()) {
      return !options_.drops_nulls;
    }
    const std::size_t earlier = pruned_.size();
    Visit(*schema, value, unknown == Unknown::kKeepBelow ? unknown : Unknown::kDrop, false,
          decoded);
    if (pruned_.size() > earlier) Prefix(earlier, "." + key);
    return true;
  }

  void VisitItems(const Node& schema, Json& items, Unknown unknown) {
    for (std::size_t index = 0; index < items.size(); ++index) {
      const std::size_t earlier = pruned_.size();
      Json item = AsItems(items)[index];
      Visit(schema, item, unknown);
      if (!item.IsSameAs(AsItems(items)[index])) items[index] = std::move(item);
      if (pruned_.size() > earlier) Prefix(earlier, fmt::format("[{}]", index));
    }
  }

  void Prefix(std::size_t first, const std::string& step) {
    for (PrunedField& field : std::span(pruned_).subspan(first)) field.path.insert(0, step);
  }

  static std::string NearestProperty(const Node& schema, std::string_view key) {
    Strings names;
    for (const Property& property : schema.properties) names.push_back(property.name);
    return NearestSpelling(key, names).value_or("");
  }

  Options options_;
  std::vector<PrunedField> pruned_;
};

std::string PathBelow(const std::string& path, std::string_view name) {
  return fmt::format("{}{}{}", path, path.empty() ? "" : ".", name);
}

Status NormalizeResource(Json& resource, const std::string& path,
                         std::vector<PrunedField>& pruned) {
  const auto refuse = [&](std::string_view key, const Json& value, std::string detail) {
    return Status::Error(
        FieldError::Invalid(PathBelow(path, key), value, std::move(detail)).ToString());
  };
  for (const std::string_view key : {"apiVersion", "kind"}) {
    if (resource.contains(key) && !At(resource, key).is_string()) {
      return refuse(key, At(resource, key), "must be a string");
    }
  }
  if (!resource.contains("metadata")) return {};
  Json& metadata = resource["metadata"];
  if (metadata.is_null()) metadata = Json::object();
  const Json written = metadata;
  const Status typed = NormalizeMetadata(metadata, PathBelow(path, "metadata"), pruned);
  return typed.ok() ? typed : refuse("metadata", written, typed.message());
}

}  // namespace

std::vector<PrunedField> PruneAndDefault(const Node& schema, Json& value, bool is_resource,
                                         const Json& earlier) {
  Pruner pruner({});
  pruner.Visit(schema, value, Pruner::Unknown::kDrop, is_resource, earlier);
  return pruner.TakePruned();
}

void PruneOnly(const Node& schema, Json& resource) {
  Pruner({.fills_defaults = false}).Visit(schema, resource, Pruner::Unknown::kDrop, true);
}

void DefaultOnly(const Node& schema, Json& value) {
  Pruner({.drops_nulls = false}).Visit(schema, value, Pruner::Unknown::kKeepBelow);
}

Status NormalizeMetadata(Json& metadata, std::string_view path, std::vector<PrunedField>& pruned,
                         const Json& earlier) {
  static const types::Type& type = types::Named("meta.v1.ObjectMeta");
  std::vector<types::UnknownField> unknown;
  ARCSIM_TRY(types::RoundTrip(type, metadata, &unknown, types::Decoder::kJson, earlier));
  for (types::UnknownField& field : unknown) {
    pruned.push_back({fmt::format("{}.{}", path, field.path), std::move(field.nearest)});
  }
  return {};
}

Status NormalizeEmbedded(const Node& schema, Json& value, const std::string& path,
                         std::vector<PrunedField>& pruned) {
  if (!schema.reaches_resource) return {};
  if (value.is_array() && schema.items) {
    for (std::size_t index = 0; index < value.size(); ++index) {
      ARCSIM_TRY(NormalizeEmbedded(*schema.items, value[index], fmt::format("{}[{}]", path, index),
                                   pruned));
    }
  }
  if (!value.is_object()) return {};
  if (schema.is_resource) ARCSIM_TRY(NormalizeResource(value, path, pruned));
  for (auto& [key, member] : value.MutableEntries()) {
    if (const Node* property = schema.FindProperty(key)) {
      ARCSIM_TRY(NormalizeEmbedded(*property, member, PathBelow(path, key), pruned));
    } else if (schema.other_values) {
      ARCSIM_TRY(NormalizeEmbedded(*schema.other_values, member, fmt::format("{}[{}]", path, key),
                                   pruned));
    }
  }
  return {};
}

}  // namespace arcsim::schema
