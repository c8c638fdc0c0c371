#include "fakes/apiserver/wire/discovery.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "fakes/apiserver/wire/presenter.h"
#include "fakes/openapi/openapi.h"

namespace arcsim::apiserver {
namespace {

struct ServedVersion {
  std::string name;
  std::vector<SharedKind> kinds;
};

struct ServedGroup {
  std::string name;
  std::vector<ServedVersion> versions;  // The preferred one first.
};

template <class Named>
Named& FindOrAdd(std::vector<Named>& list, const std::string& name) {
  const auto found = std::ranges::find(list, name, &Named::name);
  return found != list.end() ? *found : list.emplace_back(Named{name});
}

std::vector<ServedGroup> ServedGroups(const Catalog& catalog) {
  std::vector<ServedGroup> groups;
  for (const SharedKind& kind : catalog.All()) {
    ServedGroup& group = FindOrAdd(groups, kind->resource.group);
    FindOrAdd(group.versions, kind->resource.version).kinds.push_back(kind);
  }
  for (ServedGroup& group : groups) {
    std::ranges::sort(group.versions, IsPreferredVersion, &ServedVersion::name);
  }
  return groups;
}

Response JsonReply(Json body) { return {.body = Share(std::move(body))}; }

Response TextReply(int code, std::string text) {
  return {.code = code,
          .headers = {{"content-type", "text/plain; charset=utf-8"}},
          .text = std::move(text)};
}

std::string StorageVersionHash(const Kind& kind) {
  kube::Resource stored = kind.storage().resource;
  if (kind.name == kCrdName) stored.version = "v1beta1";
  const std::string hex =
      Sha256Hex(fmt::format("{}/{}/{}", stored.group, stored.version, stored.kind));
  std::string bytes;
  for (std::size_t at = 0; at < 16; at += 2) {
    bytes += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
  }
  return EncodeBase64(bytes);
}

Strings VerbsOf(const Kind& kind) {
  if (kind.Has(kCreateOnly)) return {"create"};
  if (kind.IsTerminating()) return {"delete", "deletecollection", "get", "list", "watch"};
  if (kind.custom) {
    return {"delete", "deletecollection", "get", "list", "patch", "create", "update", "watch"};
  }
  Strings verbs = {"create", "delete", "deletecollection", "get",
                   "list",   "patch",  "update",           "watch"};
  if (kind.name == "namespaces") std::erase(verbs, "deletecollection");
  return verbs;
}

std::vector<Subresource> SubresourcesOf(const Kind& kind) {
  std::vector<Subresource> parts = kind.subresources;
  if (kind.Has(kHasStatus)) parts.push_back({"status", {"get", "patch", "update"}});
  if (kind.Has(kHasScale)) parts.push_back({"scale", {"get", "patch", "update"}, kScales});
  if (!kind.custom) std::ranges::sort(parts, {}, &Subresource::name);
  return parts;
}

Json DescribeCommon(const Kind& kind) {
  Json entry = {{"verbs", VerbsOf(kind)}};
  if (!kind.short_names.empty()) entry["shortNames"] = kind.short_names;
  if (!kind.categories.empty()) entry["categories"] = kind.categories;
  return entry;
}

Json ResourceList(const ServedVersion& version) {
  const Kind& first = *version.kinds.front();
  Json list = {{"kind", "APIResourceList"}, {"groupVersion", first.api_version}};
  if (!first.resource.group.empty()) list["apiVersion"] = "v1";
  for (const SharedKind& kind : version.kinds) {
    const kube::Resource& resource = kind->resource;
    Json entry = DescribeCommon(*kind);
    entry.update({{"name", resource.plural},
                  {"singularName", kind->singular},
                  {"namespaced", resource.namespaced},
                  {"kind", resource.kind}});
    if (!kind->Has(kCreateOnly)) entry["storageVersionHash"] = StorageVersionHash(*kind);
    list["resources"].push_back(std::move(entry));
    for (const Subresource& part : SubresourcesOf(*kind)) {
      entry = {{"name", resource.plural + "/" + part.name},
               {"singularName", ""},
               {"namespaced", resource.namespaced},
               {"kind", part.body.kind.empty() ? resource.kind : part.body.kind},
               {"verbs", part.verbs}};
      if (!part.body.group.empty()) {
        entry.update({{"group", part.body.group}, {"version", part.body.version}});
      }
      list["resources"].push_back(std::move(entry));
    }
  }
  return list;
}

Json DescribeGroup(const ServedGroup& group) {
  Json versions;
  for (const ServedVersion& version : group.versions) {
    versions.push_back(
        {{"groupVersion", group.name + "/" + version.name}, {"version", version.name}});
  }
  return {{"name", group.name}, {"versions", versions}, {"preferredVersion", versions.front()}};
}

Json ResponseKind(const kube::Resource& resource) {
  return {{"group", resource.group}, {"version", resource.version}, {"kind", resource.kind}};
}

Json AggregatedResource(const Kind& kind) {
  Json entry = DescribeCommon(kind);
  entry.update({{"resource", kind.resource.plural},
                {"singularResource", kind.singular},
                {"scope", kind.resource.namespaced ? "Namespaced" : "Cluster"},
                {"responseKind", ResponseKind(kind.resource)}});
  for (const Subresource& part : SubresourcesOf(kind)) {
    entry["subresources"].push_back(
        {{"subresource", part.name},
         {"responseKind", ResponseKind(part.body.kind.empty() ? kind.resource : part.body)},
         {"verbs", part.verbs}});
  }
  return entry;
}

Response AggregatedDiscovery(std::span<const ServedGroup> groups) {
  Json list = {{"apiVersion", "apidiscovery.k8s.io/v2"},
               {"kind", "APIGroupDiscoveryList"},
               {"metadata", Json::object()}};
  for (const ServedGroup& group : groups) {
    Json item = {{"metadata", Json::object()}};
    if (!group.name.empty()) item["metadata"]["name"] = group.name;
    for (const ServedVersion& version : group.versions) {
      Json entry = {{"version", version.name}, {"freshness", "Current"}};
      for (const SharedKind& kind : version.kinds) {
        entry["resources"].push_back(AggregatedResource(*kind));
      }
      item["versions"].push_back(std::move(entry));
    }
    list["items"].push_back(std::move(item));
  }
  Response response = JsonReply(std::move(list));
  response.headers.Add("content-type",
                       "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList");
  return response;
}

// /api lists the core group, and /apis the others.
Response RootDiscovery(const std::vector<ServedGroup>& groups, const Request& request, bool core) {
  const std::span<const ServedGroup> listed = core ? std::span(groups).first(1)  //
                                                   : std::span(groups).subspan(1);
  for (const MediaRange& choice : ParseAccept(request.headers.Get("accept"))) {
    const std::string& form = Lookup(choice.parameters, "as");
    if (form.empty()) break;
    if (form == "APIGroupDiscoveryList" && Lookup(choice.parameters, "v") == "v2") {
      return AggregatedDiscovery(listed);
    }
  }
  if (core) {
    const Json address = {{"clientCIDR", "0.0.0.0/0"},
                          {"serverAddress", request.headers.Get("host")}};
    return JsonReply({{"kind", "APIVersions"},
                      {"versions", Strings{"v1"}},
                      {"serverAddressByClientCIDRs", Json::array({address})}});
  }
  Json list = {{"apiVersion", "v1"}, {"kind", "APIGroupList"}};
  for (const ServedGroup& group : listed) list["groups"].push_back(DescribeGroup(group));
  return JsonReply(std::move(list));
}

// `path` is "api" or "apis" and what follows.
Response Discover(const Catalog& catalog, const Request& request, const Strings& path) {
  const std::vector<ServedGroup> groups = ServedGroups(catalog);
  const bool core = path.front() == "api";
  if (path.size() == 1) return RootDiscovery(groups, request, core);
  const std::string name = core ? "" : path[1];
  const auto group = std::ranges::find(groups, name, &ServedGroup::name);
  if (group == groups.end()) return UnknownPath(catalog, name);
  if (!core && path.size() == 2) {
    Json described = DescribeGroup(*group);
    described.update({{"apiVersion", "v1"}, {"kind", "APIGroup"}});
    return JsonReply(std::move(described));
  }
  const auto version = std::ranges::find(group->versions, path.back(), &ServedVersion::name);
  if (version == group->versions.end()) return UnknownPath(catalog, name);
  return JsonReply(ResourceList(*version));
}

Response ServeOpenApi(const Catalog& catalog, const Request& request) {
  std::vector<openapi::ServedKind> kinds;
  for (const SharedKind& kind : catalog.All()) {
    kinds.push_back({kind->resource, kind->custom ? kind->custom->open_api_schema : nullptr,
                     kind->Has(kHasStatus)});
  }
  return openapi::Serve(request, kinds);
}

Json VersionInfo() {
  return {{"major", "1"},
          {"minor", "34"},
          {"emulationMajor", "1"},
          {"emulationMinor", "34"},
          {"minCompatibilityMajor", "1"},
          {"minCompatibilityMinor", "33"},
          {"gitVersion", "v1.34.3"},
          {"platform", "linux/amd64"}};
}

}  // namespace

Result<Response> ServeNonResource(const Catalog& catalog, const Request& request) {
  const Strings path = Split(Trim(request.path, "/"), '/');
  if (path.empty()) {
    return JsonReply({{"paths", Strings{"/api", "/apis", "/healthz", "/livez", "/openapi/v2",
                                        "/openapi/v3", "/readyz", "/version"}}});
  }
  const std::string& root = path.front();
  if (root == "healthz" || root == "livez" || root == "readyz") return TextReply(200, "ok");
  if (root != "api" && root != "apis" && root != "openapi" && root != "version") {
    return UnknownPath(catalog, root);
  }
  if (request.method != "GET" && request.method != "HEAD") return MethodNotAllowed();
  if (root == "version") return JsonReply(VersionInfo());
  return root == "openapi" ? ServeOpenApi(catalog, request) : Discover(catalog, request, path);
}

Response UnknownPath(const Catalog& catalog, std::string_view group) {
  return catalog.IsBuiltinGroup(group) ? kube::ToResponse(NoSuchPath())
                                       : TextReply(404, "404 page not found\n");
}

}  // namespace arcsim::apiserver
