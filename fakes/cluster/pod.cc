#include "fakes/cluster/pod.h"

#include <algorithm>

#include "fakes/apiserver/admission/quota_usage.h"

namespace arcsim::cluster {
namespace {

Amounts FromQuantities(const apiserver::Quantities& quantities) {
  Amounts amounts;
  for (const auto& [name, quantity] : quantities) {
    amounts[name] = std::clamp<std::int64_t>(
        name == "cpu" ? quantity.MilliValue() : quantity.Value(), 0, kUnlimitedAmount);
  }
  return amounts;
}

}  // namespace

Amounts ToAmounts(const Json& quantities) {
  return FromQuantities(apiserver::ToQuantities(quantities));
}

void Add(Amounts& total, const Amounts& more) {
  for (const auto& [name, amount] : more) total[name] += amount;
}

void Subtract(Amounts& total, const Amounts& less) {
  for (const auto& [name, amount] : less) total[name] -= amount;
}

std::int64_t AmountOf(const Amounts& amounts, std::string_view name) {
  const auto found = amounts.find(name);
  return found == amounts.end() ? 0 : found->second;
}

Amounts Pod::Requests() const {
  Amounts total = FromQuantities(apiserver::PodResources(json(), "requests"));
  total["pods"] = 1;
  return total;
}

}  // namespace arcsim::cluster
