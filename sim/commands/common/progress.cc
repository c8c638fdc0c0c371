#include "sim/commands/common/progress.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "reports/counted.h"
#include "reports/escape.h"
#include "sim/commands/common/console.h"

namespace arcsim::cli {

struct Progress::Run {
  const sim::Scenario& scenario;
  // When its first step began.
  std::optional<Time> began;
  std::size_t steps_begun = 0;
  std::int64_t last_job = 0;
  std::int64_t jobs_ended = 0;
};

Progress::Display Progress::Display::OfStandardError() {
  if (CanShowStatusLine()) return {2s, 250ms, ShowStatusLine};
  return {30s, 30s, [](const std::string& line) { PrintError("arcsim: {}\n", line); }};
}

Progress::Progress(Display display)
    : display_(std::move(display)), began_(display_.now()), next_(began_ + display_.first_after) {}

Progress::~Progress() { ShowStatusLine(""); }

sim::Player Progress::Watching(sim::Player player) {
  return [this, player = std::move(player)](const sim::Scenario& scenario,
                                            const sim::SimulateOptions& options) {
    Run run{scenario};
    sim::SimulateOptions watched = options;
    watched.observe = [&](Time now, const event::Any& happened) {
      if (options.observe) options.observe(now, happened);
      Observe(run, now, happened);
    };
    sim::Outcome outcome = player(scenario, watched);
    ++runs_done_;
    return outcome;
  };
}

void Progress::Observe(Run& run, Time now, const event::Any& happened) {
  if (const auto* job = std::get_if<event::Job>(&happened)) {
    run.last_job = std::max(run.last_job, job->id);
    if (job->completed) ++run.jobs_ended;
  } else if (const auto* milestone = std::get_if<event::Milestone>(&happened)) {
    if (milestone->kind == "step" && run.steps_begun++ == 0) run.began = now;
  } else if (!std::holds_alternative<event::GitHubCall>(happened) &&
             !std::holds_alternative<event::ApiRequest>(happened)) {
    // Whatever keeps a run busy makes requests, so the other events are spared reading the clock.
    return;
  }
  if (!run.began) return;
  const WallTime wall = display_.now();
  WallTime due = next_;
  if (wall < due || !next_.compare_exchange_strong(due, wall + display_.every)) return;
  display_.show(Describe(run, now, wall));
}

std::string Progress::Describe(const Run& run, Time now, WallTime wall) const {
  const auto whole = [](Duration duration) {
    return FormatDuration(std::chrono::floor<std::chrono::seconds>(duration));
  };
  std::string line = whole(wall - began_) + " so far; ";
  if (const std::int64_t done = runs_done_; done > 0)
    line += reports::Counted(done, "run") + " done; ";
  line += fmt::format("step {} of {}, {} virtual", run.steps_begun, run.scenario.steps.size(),
                      whole(now - *run.began));
  // Jobs are numbered from 1, and a command may queue more of them than the steps do.
  const std::int64_t jobs = std::max<std::int64_t>(run.scenario.jobs, run.last_job);
  if (jobs > 0) line += fmt::format(", {} of {} jobs ended", run.jobs_ended, jobs);
  return fmt::format("{}: {}", line, reports::Printable(run.scenario.settings.name));
}

}  // namespace arcsim::cli
