#include <array>

#include "core/kube/quantity.h"
#include "fakes/schema/builtin.h"

namespace arcsim::schema {
namespace {

// Tallies what decides a pod's QoS class.
class QosTally {
 public:
  void Add(const Json& resources) {
    for (std::size_t i = 0; i < kNames.size(); ++i) {
      const kube::Quantity limit = kube::Quantity::Of(At(resources, "limits", kNames[i]));
      limits_[i] += limit;
      requests_[i] += kube::Quantity::Of(At(resources, "requests", kNames[i]));
      all_limited_ &= !limit.IsZero();
    }
  }

  std::string_view Class() const {
    if (limits_ == Amounts() && requests_ == Amounts()) return "BestEffort";
    return all_limited_ && limits_ == requests_ ? "Guaranteed" : "Burstable";
  }

 private:
  static constexpr std::array<std::string_view, 2> kNames = {"cpu", "memory"};
  using Amounts = std::array<kube::Quantity, kNames.size()>;

  Amounts requests_;
  Amounts limits_;
  bool all_limited_ = true;
};

}  // namespace

std::string_view QosClass(const Json& pod) {
  const Json& spec = At(pod, "spec");
  QosTally tally;
  if (Has(spec, "resources")) {
    tally.Add(At(spec, "resources"));
    return tally.Class();
  }
  for (const std::string_view list : {"initContainers", "containers"}) {
    for (const Json& container : Items(spec, list)) tally.Add(At(container, "resources"));
  }
  return tally.Class();
}

}  // namespace arcsim::schema
