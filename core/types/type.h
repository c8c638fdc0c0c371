#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The built-in API types, as Kubernetes' Go structs declare them. The table is read on first use,
// and is then immutable and lives as long as the process.
namespace arcsim::types {

enum class Shape {
  kString,
  kBool,
  kInt32,
  kInt64,
  kDouble,
  kBytes,      // Base64 text.
  kTime,       // RFC 3339 to the second, or null.
  kMicroTime,  // The same to the microsecond.
  kQuantity,
  kIntOrString,
  kAny,     // Any JSON: RawExtension, FieldsV1, and a CRD's defaults and enums.
  kEither,  // One of two `declared` alternatives, such as a schema or a list of schemas.
  kStruct,
  kList,
  kMap,  // Keyed by strings.
};

// How server-side apply treats a list.
enum class ListType { kAtomic, kSet, kMap };

struct Type;

struct Field {
  bool IsLeftOutWhenUnset() const;

  std::string_view name;  // In JSON. An inline struct has none.
  const Type* type = nullptr;
  std::uint32_t number = 0;  // In protobuf.

  bool pointer = false;
  bool omit_empty = false;
  bool omit_zero = false;
  bool required = false;          // As the OpenAPI schema has it.
  std::string_view default_json;  // The OpenAPI default as JSON text, if one is declared.

  // For strategic merge patches.
  bool patch_merge = false;
  bool patch_replace = false;
  bool retain_keys = false;
  std::string_view merge_key;

  // For server-side apply.
  ListType list_type = ListType::kAtomic;
  std::vector<std::string_view> list_keys;
  bool atomic = false;  // A map or struct that is owned as a whole here. See also Type::atomic.
};

struct Type {
  Shape shape = Shape::kString;
  // As in OpenAPI: "io.k8s.api.core.v1.Pod". Unnamed lists and maps, and primitives, have none.
  std::string full_name;
  std::string go_name;  // "v1.Pod", "[]v1.Container" or "string".
  // Only for the kinds that the API serves, and their lists.
  std::string_view api_version;

  const Type* element = nullptr;  // Of a list or a map.
  bool atomic = false;            // A struct that is owned as a whole wherever it appears.
  // A struct's JSON fields, sorted by name, with those of inline structs taken in.
  std::vector<Field> fields;
  // One for each of `fields`. A value lacks most fields, and these let RoundTrip skip them quickly.
  struct FieldOutline {
    std::uint64_t name_start;  // JsonKey::start()
    bool left_out_when_unset;
  };
  std::vector<FieldOutline> outline;
  // A struct's fields as declared and as protobuf numbers them, inline structs included.
  std::vector<Field> declared;

  // "Pod".
  std::string_view name() const {
    return std::string_view(full_name).substr(full_name.rfind('.') + 1);
  }
  // The field with this JSON name, or null.
  const Field* Find(std::string_view field_name) const;
};

// The type of a built-in kind, such as ("apps/v1", "Deployment"), or null. Lists ("PodList"),
// Scale, Eviction, Status and DeleteOptions (under any apiVersion) are kinds too.
const Type* FindKind(std::string_view api_version, std::string_view kind);

// The type with this name, which must exist. The name is the end of its full name, from the group
// on: "core.v1.PodTemplateSpec", "core.v1.Container", "meta.v1.ObjectMeta".
const Type& Named(std::string_view name);

}  // namespace arcsim::types
