#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/kube/object.h"
#include "core/kube/resource.h"

namespace arcsim::sim {

// How much of a cluster the checkers are shown. A trace shows all of it, and GitHub too. A dump
// shows some kinds in some namespaces at one moment, so what is not in it may still exist.
struct Coverage {
  bool is_dump() const { return taken.has_value(); }

  // Whether every object of this kind in this namespace is shown. "" asks about the whole cluster.
  bool Lists(const kube::Resource& resource, const std::string& ns = "") const {
    if (!is_dump()) return true;
    const auto listed = namespaces_by_kind.find(resource.kind);
    return listed != namespaces_by_kind.end() &&
           (listed->second.contains("") || listed->second.contains(ns));
  }

  // When the dump was taken. The other members matter only if this is set.
  std::optional<Time> taken;
  // "" stands for every namespace.
  std::map<std::string, std::set<std::string>> namespaces_by_kind;
  bool has_controller_log = false;
  // The pods that have ended, and whose logs go up to that end.
  std::set<kube::Key> complete_logs;
};

// The user in a dump's history, since objects do not say who deleted them.
inline constexpr const char* kUnknownUser = "someone";
// The exit code of a container whose pod has gone, and is known only from Events or a status.
inline constexpr int kUnknownExitCode = -1;

}  // namespace arcsim::sim
