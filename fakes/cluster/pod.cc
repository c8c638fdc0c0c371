#include "fakes/cluster/pod.h"

#include <algorithm>

#include "core/kube/quantity.h"

namespace arcsim::cluster {
namespace {

// Far beyond any machine, and small enough that sums cannot overflow.
constexpr std::int64_t kLargestAmount = std::int64_t{1} << 48;

void RaiseTo(Amounts& amounts, const Amounts& floor) {
  for (const auto& [name, amount] : floor) amounts[name] = std::max(amounts[name], amount);
}

Amounts RequestsOf(const Json& holder) { return ToAmounts(At(holder, "resources", "requests")); }

}  // namespace

Amounts ToAmounts(const Json& quantities) {
  Amounts amounts;
  for (const auto& [name, value] : AsEntries(quantities)) {
    const auto quantity = kube::Quantity::Of(value);
    amounts[name] = std::clamp<std::int64_t>(
        name == "cpu" ? quantity.MilliValue() : quantity.Value(), 0, kLargestAmount);
  }
  return amounts;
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
  // An init container runs alone, but for the sidecars that started before it.
  Amounts total;
  Amounts peak;
  for (const Json& container : init_containers()) {
    Amounts running = RequestsOf(container);
    Add(running, total);
    RaiseTo(peak, running);
    if (IsSidecar(container)) total = std::move(running);
  }
  for (const Json& container : containers()) Add(total, RequestsOf(container));
  RaiseTo(total, peak);
  for (const auto& [name, amount] : RequestsOf(spec())) total[name] = amount;
  Add(total, ToAmounts(At(spec(), "overhead")));
  total["pods"] = 1;
  return total;
}

}  // namespace arcsim::cluster
