#include "reports/bench/warnings.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/bench/wording.h"
#include "reports/counted.h"

namespace arcsim::reports {
namespace {

std::vector<NodeGroupUse> UsedNodeGroups(const BenchResults& results) {
  std::vector<NodeGroupUse> groups;
  for (const Setting& setting : results.settings) {
    for (const BenchRun& run : setting.runs) {
      std::ranges::copy_if(run.node_groups, std::back_inserter(groups),
                           [](const NodeGroupUse& group) { return group.hours > 0; });
    }
  }
  return groups;
}

std::string ShowSize(const NodeGroupUse& group) {
  const std::string cpus =
      std::isnan(group.cpus) ? "unlimited CPUs" : fmt::format("{:g} CPUs", group.cpus);
  return std::isnan(group.memory_bytes)
             ? cpus
             : fmt::format("{} with {:.4g}Gi", cpus, group.memory_bytes / (1 << 30));
}

void WarnOfNodes(const BenchResults& results, Strings& warnings) {
  std::set<std::string> sizes;
  std::set<std::string> unpriced;
  bool any_priced = false;
  for (const NodeGroupUse& group : UsedNodeGroups(results)) {
    sizes.insert(ShowSize(group));
    if (std::isnan(group.price)) unpriced.insert(group.name);
    any_priced = any_priced || !std::isnan(group.price);
  }
  if (results.cost == &Figures::node_hours && sizes.size() > 1) {
    warnings.push_back(
        fmt::format("the nodes differ in size ({}), and --cost nodes counts an hour of each the "
                    "same; use --cost cpu or --cost price",
                    Join({sizes.begin(), sizes.end()}, "; ")));
  }
  if (any_priced && !unpriced.empty()) {
    warnings.push_back(
        fmt::format("these node groups have no `price`, so a setting that uses them has none: {}",
                    Join({unpriced.begin(), unpriced.end()}, ", ")));
  }
}

// Idle runner-hours and node-hours only approximate money. So the choice is compared with the one
// that the price would give or, if there is no price, CPU-hours.
void WarnOfCheaperSetting(const BenchResults& results, const Setting& cheapest, Strings& warnings) {
  for (const auto& [figure, flag] :
       {std::pair(&Figures::price, "price"), std::pair(&Figures::cpu_hours, "cpu")}) {
    if (figure == results.cost) return;
    const double own = cheapest.Over(figure).mean;
    if (std::isnan(own)) continue;
    const Setting& other = *results.CheapestBy(figure);
    if (own > 1.05 * other.Over(figure).mean) {
      warnings.push_back(fmt::format("--cost {} would choose {}, at {} against {}", flag,
                                     results.Label(other), ShowCost(other, figure),
                                     InfoOf(figure).Show(own)));
    }
    return;
  }
}

// The tables show it for every setting, so one of them is enough here.
void WarnOfHiddenMisses(const BenchResults& results, const Setting* cheapest, Strings& warnings) {
  std::vector<const Setting*> hiding;
  for (const Setting& setting : results.settings) {
    if (!results.HiddenMisses(setting).empty()) hiding.push_back(&setting);
  }
  if (hiding.empty()) return;
  const Setting& shown = std::ranges::count(hiding, cheapest) > 0 ? *cheapest : *hiding.front();
  const std::vector<Miss> misses = results.HiddenMisses(shown);
  Objective each = misses.front().objective;
  each.scale_set = kEachScaleSet;
  warnings.push_back(fmt::format(
      "the pooled figure hides a scale set that misses the SLO in {} of {}: with {}, {}; "
      "--slo '{}' limits each scale set",
      hiding.size(), Counted(results.settings.size(), "setting"), results.Label(shown),
      Show(misses), Show(each)));
}

void WarnOfRecordedWaits(const BenchResults& results, Strings& warnings) {
  Strings scale_sets = results.SeveralScaleSets();
  scale_sets.emplace_back();
  std::size_t compared = 0;
  std::size_t far = 0;
  for (const Setting& setting : results.settings) {
    compared += setting.Recorded() ? 1 : 0;
    far += std::ranges::any_of(
               scale_sets,
               [&](const std::string& scale_set) {
                 return setting.Recorded(scale_set).value_or(RecordedWaits{}).AreFarApart();
               })
               ? 1
               : 0;
  }
  if (far == 0) return;
  warnings.push_back(
      far == compared
          ? FarApartWarning()
          : fmt::format("the simulated waits are far from the recorded ones in {} of {} settings; "
                        "if the one that the history had is among them, `arcsim calibrate` fits "
                        "the timings",
                        far, compared));
}

}  // namespace

Strings Warnings(const BenchResults& results) {
  Strings warnings;
  const Setting* cheapest = results.Cheapest();
  WarnOfHiddenMisses(results, cheapest, warnings);
  WarnOfNodes(results, warnings);
  if (cheapest != nullptr) {
    WarnOfCheaperSetting(results, *cheapest, warnings);
    if (const double lost = cheapest->Over(&Figures::jobs_lost).mean; lost > 0) {
      warnings.push_back(
          fmt::format("the cheapest setting loses {} of its jobs, which an SLO does not count",
                      InfoOf(&Figures::jobs_lost).Show(lost)));
    }
  }
  WarnOfRecordedWaits(results, warnings);
  return warnings;
}

}  // namespace arcsim::reports
