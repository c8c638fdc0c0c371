#include "sim/scenario/check.h"

#include <fmt/format.h>

#include "core/runtime/await.h"
#include "sim/scenario/describe.h"
#include "sim/world/metrics.h"

namespace arcsim::sim {

Check::Check(const Expectation& expectation, Context context)
    : expectation_(expectation),
      context_(std::move(context)),
      counter_(expectation.filter, expectation.all, context_.saved) {}

void Check::RecordHistory() {
  if (IsHistory(expectation_.filter.subject)) Subscribe();
}

void Check::Subscribe() {
  subscription_ = context_.world.trace().Subscribe(
      [this](Time now, const event::Any& happened) { OnEvent(now, happened); });
}

void Check::Start() {
  started_ = true;
  for (Record& record : std::exchange(deferred_, {})) Update(std::move(record));
  for (Record& record : PresentRecords(expectation_.filter, context_.world.state())) {
    Update(std::move(record));
  }
  Subscribe();
}

void Check::Stop() {
  subscription_.reset();
  counter_.Clear();
  waits_ = {};
}

void Check::OnEvent(Time now, const event::Any& happened) {
  std::optional<Record> record = ChangedRecord(expectation_.filter, now - context_.began, happened);
  if (!record) return;
  if (!started_ && (expectation_.filter.pattern.UsesSaved() || expectation_.all.UsesSaved())) {
    deferred_.push_back(*std::move(record));
  } else {
    Update(*std::move(record));
  }
}

void Check::Update(Record record) {
  const std::int64_t id = record.id.number;
  const bool selected = counter_.Update(std::move(record));
  if (expectation_.latency) waits_.Update(context_.world.state().jobs().at(id), selected);
}

void Check::PollRecords() {
  World& world = context_.world;
  std::vector<Json> records;
  if (expectation_.filter.subject == Subject::kMetrics) {
    records = RunToCompletion(world.clock(), ScrapeMetrics(world.cluster()));
  } else if (expectation_.filter.subject == Subject::kFindings) {
    for (const reports::Finding& finding : context_.findings()) {
      records.push_back(finding.ToRecord());
    }
  } else {
    return;
  }
  if (context_.on_poll) context_.on_poll(expectation_.filter.subject, records);
  counter_.Clear();
  polled_.clear();
  for (Json& json : records) {
    polled_.push_back({{std::ssize(polled_)}, Share(std::move(json))});
    counter_.Update(polled_.back());
  }
}

bool Check::Holds() {
  PollRecords();
  if (!CountHolds() || counter_.failing() > 0) return false;
  if (!expectation_.latency || waits_.empty()) return true;
  return expectation_.latency->Matches(waits_.Percentiles(context_.world.clock().Now()),
                                       context_.saved);
}

bool Check::CountHolds() const {
  return expectation_.count ? expectation_.count->Matches(counter_.selected(), context_.saved)
                            : counter_.selected() > 0;
}

bool Check::ChangesWithTime() const {
  return expectation_.latency || expectation_.filter.subject == Subject::kFindings;
}

std::vector<Record> Check::Present() const {
  return polled_.empty() ? PresentRecords(expectation_.filter, context_.world.state()) : polled_;
}

SharedJson Check::First() const {
  const std::vector<SharedJson> selected = counter_.Selected(Present());
  return selected.empty() ? nullptr : selected.front();
}

std::string Check::Expected() const {
  const Filter& filter = expectation_.filter;
  std::string expected = fmt::format(
      "{} {} matching {}", expectation_.count ? Brief(expectation_.count->source()) : "1 or more",
      Name(filter.subject), ShowPattern(filter, filter.pattern));
  if (!expectation_.all.MatchesEverything())
    expected += ", all with " + ShowPattern(filter, expectation_.all);
  if (expectation_.latency) expected += ", with latency " + Brief(expectation_.latency->source());
  return expected;
}

reports::Failure Check::Describe() const {
  const Filter& filter = expectation_.filter;
  reports::Failure failure{.location = expectation_.location,
                           .expected = Expected(),
                           .found = std::to_string(counter_.selected())};
  failure.selection = {.subject = Name(filter.subject),
                       .filter = filter.pattern.source(),
                       .expected_count = expectation_.count ? expectation_.count->source() : Json(),
                       .found = counter_.selected()};
  const auto show = [&](const std::vector<SharedJson>& records, const Pattern& pattern) {
    for (const SharedJson& record : records) {
      failure.closest.push_back(ShowDifference(filter, *record, pattern, context_.saved));
    }
  };
  if (!CountHolds()) {
    // There are too many if some smaller count would pass. Then the matches are shown, and
    // otherwise the records that come nearest to matching.
    bool too_many = false;
    for (std::int64_t fewer = 0; expectation_.count && fewer < counter_.selected(); ++fewer) {
      too_many = too_many || expectation_.count->Matches(fewer, context_.saved);
    }
    show(too_many ? counter_.Selected(Present()) : counter_.Nearest(Present()), filter.pattern);
  } else if (counter_.failing() > 0) {
    failure.found += fmt::format(", of which {} without it", counter_.failing());
    show(counter_.Failing(), expectation_.all);
  } else {
    failure.found +=
        ", with latency " + ShowDurations(waits_.Percentiles(context_.world.clock().Now()));
  }
  return failure;
}

}  // namespace arcsim::sim
