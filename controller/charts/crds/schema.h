#pragma once

#include <initializer_list>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/kube/resource.h"

// A short way to write CRDs.
namespace arcsim::charts::schema {

// A property, or several of one type with spaces between their names. "name!" is required.
struct Field {
  std::string_view names;
  // This is mutable so that it can be moved out of an initializer list, since a pod's schema is
  // costly to copy.
  mutable Json type;
};

Json String();
Json Boolean();
Json Number();
// `format` is "int32", "int64" or nothing.
Json Integer(std::string_view format = "");
Json Timestamp();
Json OneOf(const Strings& choices);
Json ListOf(Json item);
Json MapOf(Json value);
Json Record(std::initializer_list<Field> fields = {});
// `type` with one more keyword.
Json With(Json type, std::string_view keyword, Json value);
// Adds to a Record.
void Extend(Json& record, std::initializer_list<Field> fields);

// The `metadata` of a template.
Json EmbeddedMetadata();

struct Column {
  std::string_view name;
  std::string_view path;
  std::string_view type = "string";
};

inline constexpr Column kAgeColumn = {"Age", ".metadata.creationTimestamp", "date"};

// A namespaced kind with one version and a status subresource.
struct Kind {
  const kube::Resource& resource;
  std::string_view short_name;
  Json spec;
  Json status;
  std::vector<Column> columns;
};

SharedJson Define(Kind kind);

// Returns `build(traits)`, which is computed once per process for each value of `traits`.
template <class Traits>
std::vector<SharedJson> BuildOnce(const Traits& traits,
                                  std::vector<SharedJson> (*build)(const Traits&)) {
  static std::mutex mutex;
  static std::map<Traits, std::vector<SharedJson>> built;
  const std::scoped_lock lock(mutex);
  std::vector<SharedJson>& crds = built[traits];
  if (crds.empty()) crds = build(traits);
  return crds;
}

}  // namespace arcsim::charts::schema
