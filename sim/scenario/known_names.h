#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/world/world.h"

namespace arcsim::sim {

enum class NameKind {
  kNamespace,
  kUser,
  kServiceAccount,
  kApiGroup,
  kApiVersion,
  kResource,
  kLabelKey,
  kContainer,
  kScaleSet,
  kRunsOn,
  kMetric,
  kMetricLabel,
};

// The names that a run has had so far, by which a misspelling is told from an honest absence. It
// also has those that the scenario gives to Helm and those that are fixed in ARC, since "this label
// does not reach the pod" and "this gauge has no series" are things to test.
class KnownNames {
 public:
  // `helm_inputs` is as in Scenario. It follows the world from now on.
  KnownNames(World& world, const std::vector<Json>& helm_inputs);

  void AddMetrics(const std::vector<Json>& samples);
  Strings Of(NameKind kind) const;

 private:
  void Add(NameKind kind, std::string_view name);
  void AddFixedNames();
  void Observe(const event::Any& happened);
  void AddObject(const kube::Object& object);
  // Finds label keys, containers and a scale set's names at any depth of a spec or of Helm values.
  void AddNamesWithin(const Json& value);
  void AddScaleSet(std::string_view name);
  void AddResource(const kube::Resource& resource);

  std::map<NameKind, std::set<std::string, std::less<>>> names_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
