#include "sim/scenario/check.h"

#include <fmt/format.h>

#include "core/runtime/await.h"
#include "sim/scenario/describe.h"
#include "sim/world/metrics.h"

namespace arcsim::sim {

Check::Check(const Expectation& expectation, Context context)
    : expectation_(expectation),
      context_(context),
      tally_(expectation.filter, expectation.all, context.saved) {}

void Check::Listen() {
  if (IsHistory(expectation_.filter.subject)) Subscribe();
}

void Check::Subscribe() {
  subscription_ = context_.world.trace().Subscribe(
      [this](Time now, const event::Any& happened) { Take(now, happened); });
}

void Check::Start() {
  started_ = true;
  for (Record& record : std::exchange(held_back_, {})) Take(std::move(record));
  for (Record& record : PresentRecords(expectation_.filter, context_.world.state())) {
    Take(std::move(record));
  }
  Subscribe();
}

void Check::Stop() {
  subscription_.reset();
  tally_.Clear();
  waits_ = {};
}

void Check::Take(Time now, const event::Any& happened) {
  std::optional<Record> record = ChangedRecord(expectation_.filter, now - context_.began, happened);
  if (!record) return;
  if (!started_ && (expectation_.filter.pattern.UsesSaved() || expectation_.all.UsesSaved())) {
    held_back_.push_back(*std::move(record));
  } else {
    Take(*std::move(record));
  }
}

void Check::Take(Record record) {
  const std::int64_t id = record.id.number;
  const bool selected = tally_.Take(std::move(record));
  if (expectation_.latency) waits_.Take(context_.world.state().jobs().at(id), selected);
}

void Check::Gather() {
  World& world = context_.world;
  std::vector<Json> records;
  if (expectation_.filter.subject == Subject::kMetrics) {
    records = RunToCompletion(world.clock(), ScrapeMetrics(world.cluster()));
  } else if (expectation_.filter.subject == Subject::kFindings) {
    for (const reports::Finding& finding : context_.diagnosis.Findings(world.clock().Now())) {
      records.push_back(finding.ToJson());
    }
  } else {
    return;
  }
  tally_.Clear();
  gathered_.clear();
  for (Json& json : records) {
    gathered_.push_back({{std::ssize(gathered_)}, Share(std::move(json))});
    tally_.Take(gathered_.back());
  }
}

bool Check::Holds() {
  Gather();
  if (!CountHolds() || tally_.failing() > 0) return false;
  if (!expectation_.latency || waits_.empty()) return true;
  return expectation_.latency->Matches(waits_.Percentiles(context_.world.clock().Now()),
                                       context_.saved);
}

bool Check::CountHolds() const {
  return expectation_.count ? expectation_.count->Matches(tally_.selected(), context_.saved)
                            : tally_.selected() > 0;
}

bool Check::AgesWithTime() const {
  return expectation_.latency || expectation_.filter.subject == Subject::kFindings;
}

std::vector<Record> Check::Present() const {
  return gathered_.empty() ? PresentRecords(expectation_.filter, context_.world.state())
                           : gathered_;
}

SharedJson Check::First() const {
  const std::vector<SharedJson> selected = tally_.Selected(Present());
  return selected.empty() ? nullptr : selected.front();
}

std::string Check::Expected() const {
  const Filter& filter = expectation_.filter;
  std::string expected = fmt::format(
      "{} {} matching {}", expectation_.count ? Brief(expectation_.count->source()) : "1 or more",
      Name(filter.subject), ShowPattern(filter, filter.pattern));
  if (!expectation_.all.IsVacuous())
    expected += ", all with " + ShowPattern(filter, expectation_.all);
  if (expectation_.latency) expected += ", with latency " + Brief(expectation_.latency->source());
  return expected;
}

reports::Failure Check::Describe() const {
  const Filter& filter = expectation_.filter;
  reports::Failure failure{.location = expectation_.location,
                           .expected = Expected(),
                           .found = std::to_string(tally_.selected())};
  const auto show = [&](const std::vector<SharedJson>& records, const Pattern& pattern) {
    for (const SharedJson& record : records) {
      failure.closest.push_back(ShowDifference(filter, *record, pattern, context_.saved));
    }
  };
  if (!CountHolds()) {
    // Too many, if any smaller count would do.
    bool too_many = false;
    for (std::int64_t fewer = 0; expectation_.count && fewer < tally_.selected(); ++fewer) {
      too_many = too_many || expectation_.count->Matches(fewer, context_.saved);
    }
    show(too_many ? tally_.Selected(Present()) : tally_.Nearest(Present()), filter.pattern);
  } else if (tally_.failing() > 0) {
    failure.found += fmt::format(", of which {} without it", tally_.failing());
    show(tally_.Failing(), expectation_.all);
  } else {
    failure.found +=
        ", with latency " + ShowDurations(waits_.Percentiles(context_.world.clock().Now()));
  }
  return failure;
}

}  // namespace arcsim::sim
