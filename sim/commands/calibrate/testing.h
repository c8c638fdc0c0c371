#pragma once

#include <string>

#include <fmt/format.h>

#include "sim/commands/common/job_run.h"
#include "sim/dump/testing.h"
#include "sim/scenario/step_context.h"
#include "sim/scenario/testing.h"

namespace arcsim::calibrate::testing {

// A scenario with these settings, a scale set with these values, and one `jobs` step.
inline std::string ScenarioText(std::string_view settings, std::string_view values,
                                std::string_view jobs) {
  return fmt::format(R"({}
format: 2
steps:
  - install: {{chart: controller}}
  - install: {{chart: scale-set, name: linux, values: {{{}}}}}
  - wait: 10m
  - jobs: {{{}}}
)",
                     settings, values, jobs);
}

// What a user could collect of a run, with times in whole seconds as theirs are.
struct Recording {
  std::string history;
  // Taken as the last job starts.
  std::string dump;
};

inline Recording Record(const std::string& scenario) {
  Recording recording{"created_at,started_at,completed_at,labels,runner_name\n"};
  const sim::State* state = nullptr;
  Json::array_t items;
  const auto observe = [&](Time, const event::Any& happened) {
    const auto* job = std::get_if<event::Job>(&happened);
    if (job == nullptr || job->state != event::JobState::kRunning) return;
    if (job->id == state->jobs().last_id()) items = dump::testing::ItemsOf(*state);
  };
  const auto end = [&](sim::StepContext& /*context*/) {
    for (const event::Job& job : state->jobs().All()) {
      recording.history +=
          fmt::format("{},{},{},{},{}\n", FormatTime(job.queued), FormatTime(job.started.value()),
                      FormatTime(job.completed.value()), job.runs_on.at(0), job.runner);
    }
  };
  sim::PlayUntilJobsEnd(
      sim::testing::ScenarioOf(scenario), {.simulate = {.keep_digest = false, .observe = observe}},
      {.begin = [&](sim::StepContext& context) { state = &context.world().state(); }, .end = end});
  recording.dump = Dump(dump::testing::ListOf(std::move(items)));
  return recording;
}

}  // namespace arcsim::calibrate::testing
