#include <set>

#include "fakes/cluster/drain.h"
#include "sim/scenario/step_context.h"
#include "sim/scenario/steps/steps.h"

namespace arcsim::sim {
namespace {

Action ReadDrain(const Node& node, ScenarioBuilder& builder) {
  const Node target = node.RequireOneOf({"nodes", "nodesOf"});
  const bool by_pod = target.key() == "nodesOf";
  cluster::DrainOptions options;
  if (const auto force = node.Find("force")) options.force = force->ToFlag();
  if (const auto data = node.Find("deleteEmptyDirData"))
    options.delete_empty_dir_data = data->ToFlag();
  options.timeout = node.FindDuration("timeout").value_or(options.timeout);
  return [filter = Filter::ParseObjects(target, by_pod ? "Pod" : "Node", builder.saved), by_pod,
          options, limit = ReadLimit(node)](StepContext& context, kube::Client& client) -> Status {
    std::set<std::string> names;
    for (const Record& match : context.SelectAtLeastOne(filter)) {
      const std::string& name = by_pod ? Text(*match.json, "spec", "nodeName") : match.id.key.name;
      if (!name.empty() && names.size() < limit) names.insert(name);
    }
    if (names.empty()) throw ScenarioFailure({.message = "no pod that matches is on a node"});
    for (const std::string& name : names) {
      ARCSIM_TRY(context.Await(cluster::Drain(client, name, options)));
    }
    return {};
  };
}

}  // namespace

std::vector<StepKind> NodeSteps() {
  return {{.verb = "drain",
           .keys = {{"nodes", schema::Type("object")},
                    {"nodesOf", schema::Described(schema::Type("object"), "A filter for pods.")},
                    {"force", schema::Type("boolean")},
                    {"deleteEmptyDirData", schema::Type("boolean")},
                    {"timeout", schema::Ref("duration")},
                    LimitKey()},
           .read = ReadDrain,
           .makes_requests = true}};
}

}  // namespace arcsim::sim
