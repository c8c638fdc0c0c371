#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "core/kube/object.h"
#include "core/kube/resource.h"

// The parts from which all the charts build their objects.
namespace arcsim::charts {

inline constexpr std::string_view kRbacGroup = "rbac.authorization.k8s.io";

// An object that has only its kind and its name.
Json NewManifest(const kube::Resource& resource, const kube::Key& key);

// `verbs` are separated by spaces.
Json Rule(std::string_view group, std::string_view resource, std::string_view verbs);
// A key with no namespace makes a ClusterRole.
Json NewRole(const kube::Key& key, Json rules);
// Binds `role` to a ServiceAccount, under the role's name and in its namespace.
Json NewBinding(const Json& role, const kube::Key& account);

Json EnvVar(std::string_view name, Json value);
Json EnvFromField(std::string_view name, std::string_view field_path);
Json Mount(std::string_view volume, std::string_view path);
Json EmptyDir(std::string_view name);
Json TcpPort(std::string_view name, Json port);

// Sets `to[key]`, unless `value` is one that a template's `if` skips.
void PutIfSet(Json& to, std::string_view key, Json value);
// Does so for each of these keys of `from`.
void CopyIfSet(Json& to, const Json& from, std::initializer_list<std::string_view> keys);
// A map of these keys of `from`, each as if printed without quotes. Null ones are left out.
Json PickUnquoted(const Json& from, std::initializer_list<std::string_view> keys);
// Adds the entries of the map `more`, or the items of the list `more`, if it is one.
void Overlay(Json& map, const Json& more);
void Append(Json& list, const Json& more);

}  // namespace arcsim::charts
