#include "sim/commands/bench/node_meter.h"

#include "core/kube/quantity.h"

namespace arcsim::sim {
namespace {

double AmountOf(const std::string& quantity) {
  return quantity.empty() ? reports::kNotKnown : kube::Quantity::Of(quantity).ToDouble();
}

}  // namespace

NodeMeter::NodeMeter(const std::vector<cluster::NodeGroup>& groups) {
  for (const cluster::NodeGroup& group : groups) {
    groups_[group.name].use = {.name = group.name,
                               .cpus = AmountOf(group.cpu),
                               .memory_bytes = AmountOf(group.memory),
                               .price = group.price.value_or(reports::kNotKnown)};
  }
}

// A node is named for its group and its number. One that is of no group of the scenario's, such as
// the default node, has no known size or price.
void NodeMeter::Count(Time now, const kube::Object& node, int more) {
  const std::string name = node.name().substr(0, node.name().rfind('-'));
  groups_.try_emplace(name, Group{{name}}).first->second.nodes.Add(now, more);
}

void NodeMeter::Read(Time from, Time to, reports::BenchRun& run) const {
  reports::Figures& figures = run.figures;
  figures.node_hours = figures.cpu_hours = figures.price = 0;
  for (const auto& [name, group] : groups_) {
    reports::NodeGroupUse& use = run.node_groups.emplace_back(group.use);
    use.hours = group.nodes.Hours(from, to);
    if (use.hours == 0) continue;
    figures.node_hours += use.hours;
    figures.cpu_hours += use.hours * use.cpus;
    figures.price += use.hours * use.price;
  }
  if (figures.node_hours == 0) figures.cpu_hours = figures.price = reports::kNotKnown;
}

}  // namespace arcsim::sim
