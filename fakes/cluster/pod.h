#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "core/kube/object.h"
#include "fakes/cluster/conditions.h"

namespace arcsim::cluster {

// Amounts by resource name: CPU in thousandths, and all else in whole units.
using Amounts = std::map<std::string, std::int64_t, std::less<>>;

// Amounts stop here: far beyond any machine, and small enough that sums cannot overflow.
inline constexpr std::int64_t kUnlimitedAmount = std::int64_t{1} << 48;

// From a map of names to quantities.
Amounts ToAmounts(const Json& quantities);
void Add(Amounts& total, const Amounts& more);
void Subtract(Amounts& total, const Amounts& less);
std::int64_t AmountOf(const Amounts& amounts, std::string_view name);

// Whether an init container keeps running beside the others.
inline bool IsSidecar(const Json& init_container) {
  return Text(init_container, "restartPolicy") == "Always";
}

class Pod : public kube::Object {
 public:
  explicit Pod(Object object) : Object(std::move(object)) {}

  const std::string& node() const { return Text(spec(), "nodeName"); }
  const std::string& phase() const { return Text(status(), "phase"); }
  std::int64_t priority() const { return Int(spec(), "priority"); }
  const Json::array_t& containers() const { return Items(spec(), "containers"); }
  const Json::array_t& init_containers() const { return Items(spec(), "initContainers"); }

  bool IsFinished() const { return phase() == "Succeeded" || phase() == "Failed"; }
  bool IsActive() const { return !IsFinished() && !IsBeingDeleted(); }
  bool IsReady() const { return ConditionHolds(status(), "Ready"); }

  // The resources that it reserves on a node, including one of "pods".
  Amounts Requests() const;
  // As the kubelet names it in messages: name_namespace(uid).
  std::string Describe() const { return name() + "_" + ns() + "(" + uid() + ")"; }
};

}  // namespace arcsim::cluster
