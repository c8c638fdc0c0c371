#include "controller/charts/crds/schema.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/charts/manifest.h"
#include "core/base/text.h"

namespace arcsim::charts::schema {
namespace {

Json OfType(std::string_view type) { return {{"type", type}}; }

}  // namespace

Json String() { return OfType("string"); }
Json Boolean() { return OfType("boolean"); }
Json Number() { return OfType("number"); }

Json Integer(std::string_view format) {
  return format.empty() ? OfType("integer") : With(OfType("integer"), "format", format);
}

Json Timestamp() { return With(String(), "format", "date-time"); }
Json OneOf(const Strings& choices) { return With(String(), "enum", choices); }
Json ListOf(Json item) { return With(OfType("array"), "items", std::move(item)); }
Json MapOf(Json value) { return With(Record(), "additionalProperties", std::move(value)); }

Json Record(std::initializer_list<Field> fields) {
  Json record = OfType("object");
  Extend(record, fields);
  return record;
}

Json With(Json type, std::string_view keyword, Json value) {
  type[keyword] = std::move(value);
  return type;
}

void Extend(Json& record, std::initializer_list<Field> fields) {
  for (const Field& field : fields) {
    Strings names = Split(field.names, ' ');
    for (std::string& name : names) {
      if (name.ends_with('!')) {
        name.pop_back();
        Json& required = record["required"];
        required.push_back(name);
        std::ranges::sort(required.MutableItems());
      }
      if (&name != &names.back()) record["properties"][name] = field.type;
    }
    record["properties"][names.back()] = std::move(field.type);
  }
}

Json EmbeddedMetadata() {
  return Record({{"name namespace", String()},
                 {"labels annotations", MapOf(String())},
                 {"finalizers", ListOf(String())}});
}

SharedJson Define(Kind kind) {
  const kube::Resource& resource = kind.resource;
  Json version = {{"name", resource.version}, {"served", true}, {"storage", true}};
  version["subresources"]["status"] = Json::object();
  for (const Column& column : kind.columns) {
    version["additionalPrinterColumns"].push_back(
        {{"name", column.name}, {"jsonPath", column.path}, {"type", column.type}});
  }
  version["schema"]["openAPIV3Schema"] = Record({{"apiVersion kind", String()},
                                                 {"metadata", Record()},
                                                 {"spec", std::move(kind.spec)},
                                                 {"status", std::move(kind.status)}});

  Json crd = NewManifest(kube::kCustomResourceDefinitions,
                         {"", fmt::format("{}.{}", resource.plural, resource.group)});
  Json& spec = crd["spec"] = {{"group", resource.group}, {"scope", "Namespaced"}};
  spec["names"] = {{"kind", resource.kind},
                   {"listKind", resource.kind + "List"},
                   {"singular", Lower(resource.kind)},
                   {"plural", resource.plural}};
  if (!kind.short_name.empty()) spec["names"]["shortNames"].push_back(kind.short_name);
  spec["versions"].push_back(std::move(version));
  return Share(std::move(crd));
}

}  // namespace arcsim::charts::schema
