#pragma once

#include <string>

#include <fmt/format.h>

#include "sim/dump/kinds.h"
#include "sim/scenario/load.h"
#include "sim/scenario/simulate.h"

namespace arcsim::dump::testing {

// The objects that GetCommand would print.
inline Json::array_t ItemsOf(const sim::State& state) {
  Json::array_t items;
  for (const WantedKind& kind : WantedKinds()) {
    for (const auto& [key, object] : state.objects(kind.resource->kind))
      items.push_back(object.json());
  }
  return items;
}

inline Json ListOf(Json::array_t items) {
  return {{"apiVersion", "v1"}, {"kind", "List"}, {"items", std::move(items)}};
}

// The same at the end of a scenario of format 2 with these steps, which are the items of a YAML
// flow list. `settings` are its other keys.
inline Json::array_t ItemsAfter(const std::string& steps, const std::string& settings = "") {
  sim::FileCache files;
  const std::string text = fmt::format("format: 2\n{}\nsteps: [{}]", settings, steps);
  Json::array_t items;
  sim::Simulate(sim::LoadScenario(sim::ParseScenarioText(text, "test.yaml"), {}, files).front(),
                {.keep_digest = false,
                 .after_steps = [&](sim::World& world, const reports::ScenarioResult& result) {
                   if (!result.failures.empty()) throw InputError(result.failures.front().message);
                   items = ItemsOf(world.state());
                 }});
  return items;
}

// Steps that install the controller, and the scale set arc-runners/linux with these values.
inline std::string Installing(const std::string& values = "minRunners: 2") {
  return fmt::format(
      "install: {{chart: controller}}, install: {{chart: scale-set, name: linux, values: {{{}}}}}",
      values);
}

}  // namespace arcsim::dump::testing
