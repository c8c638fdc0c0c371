#include "fakes/openapi/openapi.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "fakes/openapi/definitions.h"
#include "fakes/openapi/v2_protobuf.h"

namespace arcsim::openapi {
namespace {

constexpr std::string_view kV3Root = "/openapi/v3";

// "api/v1" or "apis/apps/v1".
std::string GroupPath(const kube::Resource& resource) {
  return (resource.group.empty() ? "api/" : "apis/") + resource.api_version();
}

// Clients read from an operation which kind it serves, and which options and patch types it takes.
class Operations {
 public:
  Operations(Version version, const ServedKind& kind, Json reference)
      : version_(version), kind_(kind), reference_(std::move(reference)) {}

  void AddTo(Json& paths) const {
    const kube::Resource& resource = kind_.resource;
    const std::string collection =
        fmt::format("/{}{}/{}", GroupPath(resource),
                    resource.namespaced ? "/namespaces/{namespace}" : "", resource.plural);
    paths[collection] = {{"get", Operation("list", {"fieldSelector", "labelSelector"})},
                         {"post", Write("post", {"application/json"})}};
    Json object = {{"get", Operation("get", {})},
                   {"put", Write("put", {"application/json"})},
                   {"patch", Write("patch", PatchTypes())}};
    if (kind_.has_status) paths[collection + "/{name}/status"] = object;
    object["delete"] = Operation("delete", {"dryRun", "propagationPolicy"});
    paths[collection + "/{name}"] = std::move(object);
  }

 private:
  Strings PatchTypes() const {
    Strings types = {"application/apply-patch+yaml", "application/json-patch+json",
                     "application/merge-patch+json"};
    if (!kind_.schema) types.emplace_back("application/strategic-merge-patch+json");
    return types;
  }

  Json Operation(std::string_view action, const Strings& options) const {
    Json operation = {{"x-kubernetes-action", action},
                      {"x-kubernetes-group-version-kind", GroupVersionKind(kind_.resource)}};
    operation["responses"]["200"]["description"] = "OK";
    for (const std::string& name : options) {
      Json parameter = {{"in", "query"}, {"name", name}};
      (version_ == Version::kV2 ? parameter : parameter["schema"])["type"] = "string";
      operation["parameters"].push_back(std::move(parameter));
    }
    return operation;
  }

  Json Write(std::string_view action, const Strings& content_types) const {
    Json operation = Operation(action, {"dryRun", "fieldManager", "fieldValidation"});
    for (const std::string& type : content_types) {
      if (version_ == Version::kV2) {
        operation["consumes"].push_back(type);
      } else {
        operation["requestBody"]["content"][type]["schema"] =
            action == "patch" ? Json::object() : reference_;
      }
    }
    return operation;
  }

  Version version_;
  const ServedKind& kind_;
  Json reference_;
};

// Version 2 has one document for everything, and version 3 one for each `group_path`.
Json Document(Version version, const std::vector<ServedKind>& kinds, std::string_view group_path) {
  Json document = {{"info", {{"title", "Kubernetes"}, {"version", "v1.34"}}},
                   {"paths", Json::object()}};
  Definitions definitions(version);
  for (const ServedKind& kind : kinds) {
    if (version == Version::kV3 && GroupPath(kind.resource) != group_path) continue;
    Operations(version, kind, definitions.Add(kind)).AddTo(document["paths"]);
  }
  if (version == Version::kV2) {
    document["swagger"] = "2.0";
    document["definitions"] = std::move(definitions).Take();
  } else {
    document["openapi"] = "3.0.0";
    document["components"]["schemas"] = std::move(definitions).Take();
  }
  return document;
}

Json Index(const std::vector<ServedKind>& kinds) {
  Json index = {{"paths", Json::object()}};
  for (const ServedKind& kind : kinds) {
    const std::string path = GroupPath(kind.resource);
    index["paths"][path]["serverRelativeURL"] = fmt::format("{}/{}", kV3Root, path);
  }
  return index;
}

Response ServeV2(const Request& request, const std::vector<ServedKind>& kinds) {
  Json document = Document(Version::kV2, kinds, "");
  if (!Contains(request.headers.Get("accept"), "+protobuf")) {
    return {.body = Share(std::move(document))};
  }
  return {
      .headers = {{"content-type", "application/com.github.proto-openapi.spec.v2.v1.0+protobuf"}},
      .text = EncodeV2(document)};
}

}  // namespace

Response Serve(const Request& request, const std::vector<ServedKind>& kinds) {
  const std::string_view path = request.path;
  if (request.method == "GET" && path == "/openapi/v2") return ServeV2(request, kinds);
  if (request.method == "GET" && path.starts_with(kV3Root)) {
    const std::string_view group_path = Trim(path.substr(kV3Root.size()), "/");
    if (group_path.empty()) return {.body = Share(Index(kinds))};
    Json document = Document(Version::kV3, kinds, group_path);
    if (!At(document, "paths").empty()) return {.body = Share(std::move(document))};
  }
  return kube::ToResponse({404, std::string(kube::kNotFound),
                           "the server could not find the requested resource", Json::object()});
}

}  // namespace arcsim::openapi
