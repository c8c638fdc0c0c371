#include "sim/scenario/step_context.h"

#include <cmath>

#include <fmt/format.h>

#include "sim/findings/finding_table.h"
#include "sim/scenario/check_audit.h"
#include "sim/scenario/crd_fields.h"
#include "sim/scenario/describe.h"
#include "sim/scenario/served.h"

namespace arcsim::sim {
namespace {

// How often a check that changes with time is evaluated while nothing happens.
constexpr Duration kIdleTick = 1s;
// These are multiples of Scenario::longest_pause. The second is greater than the first, so that an
// expectation never gives up while a job is still running.
constexpr int kLongestJobPauses = 12;
constexpr int kNoProgressPauses = 18;

}  // namespace

StepContext::StepContext(const Scenario& scenario, World& world, const Diagnosis& diagnosis)
    : scenario_(scenario),
      world_(world),
      diagnosis_(diagnosis),
      began_(world.clock().Now()),
      helm_(world),
      faults_(world, saved_, began_),
      audit_(std::make_unique<CheckAudit>(scenario, world)),
      job_changes_(world.trace().On<event::Job>(
          [this](Time now, const event::Job& /*job*/) { last_job_change_ = now; })),
      background_(world.clock()) {
  for (const Subject subject : {Subject::kRequests, Subject::kCalls, Subject::kLogs}) {
    history_.try_emplace(subject, world.trace(), subject, saved_, began_);
  }
  const auto findings = [this](const WantsFinding& wants) {
    return Findings([&](std::string_view id) { return wants(id) || audit_->WantsFinding(id); });
  };
  const Check::Context context{world,    findings,
                               history_, saved_,
                               began_,   std::bind_front(&CheckAudit::ObservePoll, audit_.get())};
  for (const Expectation& expectation : scenario.expectations) {
    history_starts_.emplace(expectation.since.value_or(0),
                            &checks_.emplace_back(expectation, context));
  }
  if (!scenario.reports_ignored_values) return;
  pruned_fields_ =
      world.trace().On<event::FieldPruned>([this, seen = std::make_shared<std::set<std::string>>()](
                                               Time /*now*/, const event::FieldPruned& pruned) {
        // A field that a program in the cluster writes is not a mistake in the scenario.
        if (pruned.user.starts_with("system:serviceaccount:") || step_ >= scenario_.steps.size() ||
            !seen->insert(pruned.kind + " " + pruned.path).second)
          return;
        if (const auto why = ExplainFieldOfNoCrd(pruned))
          Note("a value is dropped, because " + *why);
      });
}

StepContext::~StepContext() = default;

std::vector<reports::Finding> StepContext::Findings() const {
  return Findings([](std::string_view /*id*/) { return true; });
}

std::vector<reports::Finding> StepContext::Findings(const WantsFinding& wants) const {
  std::vector<reports::Finding> findings = diagnosis_.Findings(world_.clock().Now(), wants);
  if (!wants(kIgnoredValueId)) return findings;
  for (const auto& [release, ignored] : ignored_values_)
    findings.insert(findings.end(), ignored.begin(), ignored.end());
  return findings;
}

void StepContext::SetIgnoredValues(const kube::Key& release,
                                   std::vector<reports::Finding> findings) {
  if (world_.options().finds_ignored_values) ignored_values_[release] = std::move(findings);
}

void StepContext::BeginStep(std::size_t index) {
  step_ = index;
  audit_->LookForMetrics();
  while (const auto start = history_starts_.extract(index)) start.mapped()->RecordHistory();
}

void StepContext::Finish() {
  EvaluateAlwaysChecks();
  for (const Check* check : always_checks_) {
    RequireEverServed(check->expectation().filter, world_);
    if (!check->expectation().known_failure.empty()) FailAsUnexpectedPass(check->expectation());
  }
  for (const Fault& fault : faults_.RequiredButNotTriggered()) {
    throw ScenarioFailure({.location = fault.location,
                           .step = "fault",
                           .message =
                               "this fault never struck, so the scenario did not test it; if "
                               "it need not, say `optional: true`"});
  }
  std::ranges::move(audit_->Conclude(), std::back_inserter(notes_));
}

void StepContext::Advance(Time limit, const Check* awaited) {
  EvaluateAlwaysChecks();
  if (elapsed() >= kLongestRun) {
    throw InputError("the scenario runs for more than " + FormatDuration(kLongestRun) +
                     " of virtual time");
  }
  const bool needs_ticks = (awaited != nullptr && awaited->ChangesWithTime()) ||
                           std::ranges::any_of(always_checks_, &Check::ChangesWithTime);
  const Time next_tick = began_ + (elapsed() / kIdleTick + 1) * kIdleTick;
  world_.clock().Step(std::min({limit, began_ + kLongestRun, needs_ticks ? next_tick : limit}));
}

Duration StepContext::ShortenPause(Duration pause) {
  if (pause <= scenario_.longest_pause) return pause;
  Note(fmt::format("{} was shortened to {}", FormatDuration(pause),
                   FormatDuration(scenario_.longest_pause)));
  return scenario_.longest_pause;
}

// Jobs are shortened to the geometric mean of their duration and half a pause. So a longer job
// stays the longer one, and a long job still outlasts a shortened `wait`.
double StepContext::JobTimeScale(Duration mean) {
  const Duration short_enough = scenario_.longest_pause / 2;
  if (mean <= short_enough || scenario_.longest_pause == kLongestRun) return 1;
  const Duration shortened =
      std::min(FromSeconds(std::round(std::sqrt(ToSeconds(mean) * ToSeconds(short_enough)))),
               kLongestJobPauses * scenario_.longest_pause);
  if (shortened >= mean) return 1;
  Note(fmt::format("jobs of {} were shortened to {}", FormatDuration(mean),
                   FormatDuration(shortened)));
  return ToSeconds(shortened) / ToSeconds(mean);
}

void StepContext::Note(std::string_view text) {
  notes_.push_back(fmt::format("{}: {}", scenario_.steps[step_].location.ToString(), text));
}

Time StepContext::NoProgressDeadline(Time since) const {
  return std::max(since, last_job_change_) + kNoProgressPauses * scenario_.longest_pause;
}

void StepContext::EvaluateAlwaysChecks() {
  std::erase_if(always_checks_, [&](Check* check) {
    if (check->Holds()) return false;
    if (check->expectation().known_failure.empty()) {
      reports::Failure failure = check->Describe();
      failure.step = "always";
      failure.message = "it stopped holding";
      throw ScenarioFailure(std::move(failure));
    }
    known_failures_.push_back(check->expectation().known_failure);
    check->Stop();
    return true;
  });
}

void StepContext::Wait(Duration duration) {
  const Time end = world_.clock().Now() + ShortenPause(duration);
  while (world_.clock().Now() < end) Advance(end);
}

Status StepContext::Await(Task<Status> task) {
  Awaited<Status> awaited(world_.clock(), std::move(task));
  world_.clock().Settle();
  while (!awaited.outcome()) Advance(Time::max());
  return *awaited.outcome();
}

std::optional<reports::Failure> StepContext::WaitUntilHolds(Check& check) {
  const Expectation& expectation = check.expectation();
  const Clock& clock = world_.clock();
  const Duration lasts = ShortenPause(expectation.lasts.value_or(Duration{}));
  const Time began = clock.Now();
  const Duration within = expectation.within.value_or(Duration{});
  Time deadline;
  std::optional<Time> holding_since;
  std::optional<Duration> longest_held;
  while (true) {
    deadline = std::min(began + within, NoProgressDeadline(began));
    if (check.Holds()) {
      if (!holding_since) holding_since = clock.Now();
      if (clock.Now() >= *holding_since + lasts) return std::nullopt;
    } else {
      if (const auto since = std::exchange(holding_since, std::nullopt)) {
        longest_held = std::max(longest_held.value_or(Duration{}), clock.Now() - *since);
      }
      if (clock.Now() >= deadline) break;
    }
    Advance(holding_since ? *holding_since + lasts : deadline, &check);
  }
  if (deadline < began + within) {
    Note(fmt::format("{} was shortened to {}, since no job was making progress",
                     FormatDuration(within), FormatDuration(deadline - began)));
  }
  reports::Failure failure = check.Describe();
  if (longest_held) {
    failure.message = fmt::format("it had to hold for {}, and broke after {}",
                                  FormatDuration(lasts), FormatDuration(*longest_held));
  } else if (expectation.within) {
    failure.message = "it did not hold within " + FormatDuration(deadline - began);
  } else {
    failure.message = "it does not hold";
  }
  return failure;
}

void StepContext::Expect(std::size_t expectation) {
  Check& check = checks_.at(expectation);
  const std::string& known_failure = check.expectation().known_failure;
  check.Start();
  const Duration began = elapsed();
  std::optional<reports::Failure> failure = WaitUntilHolds(check);
  RequireEverServed(check.expectation().filter, world_);
  if (!failure && elapsed() == began) audit_->HeldAtOnce(expectation);
  if (failure && known_failure.empty()) throw ScenarioFailure(*std::move(failure));
  if (failure) {
    known_failures_.push_back(known_failure);
  } else if (known_failure.empty()) {
    Save(check);
  } else {
    FailAsUnexpectedPass(check.expectation());
  }
  check.Stop();
}

void StepContext::Always(std::size_t expectation) {
  Check& check = checks_.at(expectation);
  check.Start();
  std::optional<reports::Failure> failure = WaitUntilHolds(check);
  if (!failure) {
    Save(check);
    always_checks_.push_back(&check);
    audit_->BeganAlways(expectation);
    return;
  }
  RequireEverServed(check.expectation().filter, world_);
  if (check.expectation().known_failure.empty()) throw ScenarioFailure(*std::move(failure));
  known_failures_.push_back(check.expectation().known_failure);
  check.Stop();
}

void StepContext::Until(std::size_t expectation) {
  Check& check = checks_.at(expectation);
  check.Start();
  WaitUntilHolds(check);
  RequireEverServed(check.expectation().filter, world_);
  check.Stop();
}

void StepContext::Save(Check& check) {
  if (check.expectation().save.empty()) return;
  const SharedJson first = check.First();
  for (const auto& [name, path] : check.expectation().save) {
    const Json* value = first != nullptr ? FollowDotted(*first, path) : nullptr;
    if (value == nullptr) {
      throw ScenarioFailure(
          {.location = check.expectation().location,
           .message = fmt::format(
               "cannot save {}: {}", name,
               first != nullptr ? "the first record has no " + path : "no record is selected")});
    }
    saved_[name] = *value;
  }
}

void StepContext::FailAsUnexpectedPass(const Expectation& expectation) {
  throw ScenarioFailure(
      {.location = expectation.location,
       .message = "it holds, but is marked as a known failure: " + expectation.known_failure});
}

std::vector<Record> StepContext::SelectAtLeastOne(const Filter& filter) {
  RequireEverServed(filter, world_);
  std::vector<Record> selected = Select(filter, world_.state(), saved_);
  if (!selected.empty()) return selected;
  reports::Failure failure{.message = "nothing matches",
                           .expected = fmt::format("{} matching {}", Name(filter.subject),
                                                   ShowPattern(filter, filter.pattern)),
                           .found = "0"};
  const Pattern any;
  for (const SharedJson& near :
       MatchCounter(filter, any, saved_).Nearest(PresentRecords(filter, world_.state()))) {
    failure.closest.push_back(ShowDifference(filter, *near, filter.pattern, saved_));
  }
  throw ScenarioFailure(std::move(failure));
}

}  // namespace arcsim::sim
