#pragma once

#include <string>
#include <vector>

#include "core/kube/object.h"
#include "core/kube/resource.h"

namespace arcsim::dump {

// Where the objects of a kind matter to ARC.
enum class Place { kCluster, kControllerNamespace, kScaleSetNamespace, kBothNamespaces };

struct WantedKind {
  const kube::Resource* resource;
  Place place;
  // Whether a cluster that runs ARC can have none at all.
  bool may_be_empty = true;
};

// What a dump should have, in the order in which GetCommand asks for it.
const std::vector<WantedKind>& WantedKinds();

// The shell commands that collect the objects, and the logs of the controller and the listeners.
std::string GetCommand();
std::string LogsCommand();

// Which of the kinds that checkers read this is, or null. Other projects use the same kind names.
const kube::Resource* ResourceOf(const kube::Object& object);

}  // namespace arcsim::dump
