#include "sim/scenario/check.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/runtime/await.h"
#include "sim/findings/finding_table.h"
#include "sim/scenario/describe.h"
#include "sim/world/metrics.h"

namespace arcsim::sim {

Strings FindingIdsOf(const Filter& filter) {
  if (filter.subject != Subject::kFindings) return {};
  Strings ids = FindingIds();
  std::erase_if(ids, [&](const std::string& id) { return !filter.pattern.Allows("id", id); });
  return ids;
}

Check::Check(const Expectation& expectation, Context context)
    : expectation_(expectation),
      context_(std::move(context)),
      counter_(expectation.filter, expectation.all, context_.saved),
      finding_ids_(FindingIdsOf(expectation.filter)) {}

HistoryLog* Check::history() const {
  const auto found = context_.history.find(expectation_.filter.subject);
  return found != context_.history.end() ? &found->second : nullptr;
}

void Check::RecordHistory() {
  if (HistoryLog* log = history())
    log->Open(counter_, expectation_.filter.pattern.UsesSaved() || expectation_.all.UsesSaved());
}

void Check::Start() {
  const Filter& filter = expectation_.filter;
  if (HistoryLog* log = history()) log->Count(counter_);
  if (filter.subject == Subject::kMetrics) {
    metrics_.emplace(context_.world.cluster(), filter.pattern, expectation_.all, context_.saved,
                     std::bind_front(context_.on_poll, Subject::kMetrics));
  }
  for (Record& record : PresentRecords(filter, context_.world.state())) Update(std::move(record));
  subscription_ = context_.world.trace().Subscribe(std::bind_front(&Check::OnEvent, this));
}

void Check::Stop() {
  subscription_.reset();
  if (HistoryLog* log = history()) log->Close(counter_);
  counter_.Clear();
  waits_ = {};
  metrics_.reset();
  polled_.clear();
}

void Check::OnEvent(Time now, const event::Any& happened) {
  std::optional<Record> record = ChangedRecord(expectation_.filter, now - context_.began, happened);
  if (record) Update(*std::move(record));
}

void Check::Update(Record record) {
  const std::int64_t id = record.id.number;
  const bool selected = counter_.Update(std::move(record));
  if (expectation_.latency) waits_.Update(context_.world.state().jobs().at(id), selected);
}

void Check::PollRecords(const WantsFinding& wants) {
  World& world = context_.world;
  std::vector<Json> records;
  if (expectation_.filter.subject == Subject::kMetrics) {
    records = RunToCompletion(world.clock(), ScrapeMetrics(world.cluster()));
  } else if (expectation_.filter.subject == Subject::kFindings) {
    for (const reports::Finding& finding : context_.findings(wants)) {
      records.push_back(finding.ToRecord());
    }
  } else {
    return;
  }
  context_.on_poll(expectation_.filter.subject, records);
  counter_.Clear();
  polled_.clear();
  for (Json& json : records) {
    polled_.push_back({{std::ssize(polled_)}, Share(std::move(json))});
    counter_.Update(polled_.back());
  }
}

void Check::CompleteRecords() {
  if (HistoryLog* log = history()) log->AddMisses(counter_);
  // A real binary's metrics were scraped just now, and could have changed since.
  if (metrics_ && !metrics_->Count()) return;
  PollRecords([](std::string_view /*id*/) { return true; });
}

bool Check::Holds() {
  if (const auto counts = metrics_ ? metrics_->Count() : std::nullopt) {
    return CountHolds(counts->selected) && counts->failing == 0;
  }
  PollRecords([this](std::string_view id) { return std::ranges::count(finding_ids_, id) > 0; });
  if (!CountHolds(counter_.selected()) || counter_.failing() > 0) return false;
  if (!expectation_.latency || waits_.empty()) return true;
  return expectation_.latency->Matches(waits_.Percentiles(context_.world.clock().Now()),
                                       context_.saved);
}

bool Check::CountHolds(std::int64_t selected) const {
  return expectation_.count ? expectation_.count->Matches(selected, context_.saved) : selected > 0;
}

bool Check::ChangesWithTime() const {
  return expectation_.latency || expectation_.filter.subject == Subject::kFindings;
}

std::vector<Record> Check::Present() const {
  return polled_.empty() ? PresentRecords(expectation_.filter, context_.world.state()) : polled_;
}

SharedJson Check::First() {
  if (metrics_) CompleteRecords();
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

reports::Failure Check::Describe() {
  CompleteRecords();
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
  if (!CountHolds(counter_.selected())) {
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
