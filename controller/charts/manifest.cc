#include "controller/charts/manifest.h"

#include "controller/charts/helm.h"
#include "core/base/text.h"

namespace arcsim::charts {

Json NewManifest(const kube::Resource& resource, const kube::Key& key) {
  Json metadata = {{"name", key.name}};
  if (resource.namespaced) metadata["namespace"] = key.ns;
  return {{"apiVersion", resource.api_version()},
          {"kind", resource.kind},
          {"metadata", std::move(metadata)}};
}

Json Rule(std::string_view group, std::string_view resource, std::string_view verbs) {
  return {{"apiGroups", Json::array({group})},
          {"resources", Json::array({resource})},
          {"verbs", Split(verbs, ' ')}};
}

Json NewRole(const kube::Key& key, Json rules) {
  Json role = NewManifest(key.ns.empty() ? kube::kClusterRoles : kube::kRoles, key);
  role["rules"] = std::move(rules);
  return role;
}

Json NewBinding(const Json& role, const kube::Key& account) {
  const kube::Key key = {Text(role, "metadata", "namespace"), Text(role, "metadata", "name")};
  Json binding =
      NewManifest(key.ns.empty() ? kube::kClusterRoleBindings : kube::kRoleBindings, key);
  binding["roleRef"] = {{"apiGroup", kRbacGroup}, {"kind", Text(role, "kind")}, {"name", key.name}};
  binding["subjects"].push_back(
      {{"kind", "ServiceAccount"}, {"name", account.name}, {"namespace", account.ns}});
  return binding;
}

Json EnvVar(std::string_view name, Json value) {
  return {{"name", name}, {"value", std::move(value)}};
}

Json EnvFromField(std::string_view name, std::string_view field_path) {
  Json variable = {{"name", name}};
  variable["valueFrom"]["fieldRef"]["fieldPath"] = field_path;
  return variable;
}

Json Mount(std::string_view volume, std::string_view path) {
  return {{"name", volume}, {"mountPath", path}};
}

Json EmptyDir(std::string_view name) { return {{"name", name}, {"emptyDir", Json::object()}}; }

Json TcpPort(std::string_view name, Json port) {
  return {{"name", name}, {"containerPort", std::move(port)}, {"protocol", "TCP"}};
}

void PutIfSet(Json& to, std::string_view key, Json value) {
  if (IsSet(value)) to[key] = std::move(value);
}

void CopyIfSet(Json& to, const Json& from, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) PutIfSet(to, key, At(from, key));
}

Json PickUnquoted(const Json& from, std::initializer_list<std::string_view> keys) {
  Json picked;
  for (const std::string_view key : keys) {
    if (Json value = Unquoted(At(from, key)); !value.is_null()) picked[key] = std::move(value);
  }
  return picked;
}

void Overlay(Json& map, const Json& more) {
  for (const auto& [key, value] : AsEntries(more)) map[key] = value;
}

void Append(Json& list, const Json& more) {
  for (const Json& item : AsItems(more)) list.push_back(item);
}

}  // namespace arcsim::charts
