#pragma once

#include <deque>
#include <map>
#include <string>

#include <fmt/format.h>

#include "core/base/text.h"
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

// What `kubectl logs --prefix --timestamps` would print of the controller and the listeners. For a
// listener, that is the last of its pods to have logged anything.
class LogRecorder {
 public:
  void Observe(Time now, const event::Any& happened) {
    if (const auto* start = std::get_if<event::Container>(&happened);
        start != nullptr && !start->exit_code) {
      if (const auto log = logs_.find(start->pod); log != logs_.end()) log->second.restarted = true;
    }
    const auto* line = std::get_if<event::LogLine>(&happened);
    if (line == nullptr || !IsOneOf(line->container, {"manager", "listener"})) return;
    Recorded& log = logs_[line->pod];
    if (std::exchange(log.restarted, false)) log.lines.clear();
    log.lines.emplace_back(now, *line);
    if (log.lines.size() > kTail) log.lines.pop_front();
  }

  std::string Print(const sim::State& state) const {
    std::string text;
    for (const auto& [pod, log] : logs_) {
      for (const auto& [time, line] : log.lines) {
        if (state.Find("Pod", {line.ns, pod}) == nullptr &&
            state.Find("AutoscalingListener", {line.ns, pod}) == nullptr)
          break;
        const Json entry = {{"severity", Name(line.level)}, {"message", line.message}};
        text += fmt::format("[pod/{}/{}] {} {}\n", pod, line.container, FormatTime(time, 9),
                            Dump(entry));
      }
    }
    return text;
  }

 private:
  static constexpr std::size_t kTail = 100;
  struct Recorded {
    std::deque<std::pair<Time, event::LogLine>> lines;
    bool restarted = false;
  };
  std::map<std::string, Recorded> logs_;
};

// What ItemsOf gives at the end of a scenario of format 2 with these steps, which are the items of
// a YAML flow list. `settings` are its other keys.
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
