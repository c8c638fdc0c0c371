#include "sim/match/history_log.h"

#include <algorithm>
#include <functional>
#include <ranges>

namespace arcsim::sim {
namespace {

auto PlacesFrom(const std::vector<std::int64_t>& places, std::int64_t first) {
  return std::ranges::subrange(std::ranges::lower_bound(places, first), places.end());
}

}  // namespace

HistoryLog::HistoryLog(Trace& trace, Subject subject, const Saved& saved, const Time& began)
    : trace_(trace), every_record_{subject}, saved_(saved), began_(began) {}

void HistoryLog::Open(MatchCounter& counter, bool uses_saved) {
  if (!readers_.try_emplace(&counter, Reader{uses_saved, end(), end()}).second) return;
  if (uses_saved) ++waiting_for_saved_;
  ++opened_;
  if (waiting_++ == 0)
    subscription_ = trace_.Subscribe(std::bind_front(&HistoryLog::Observe, this));
}

void HistoryLog::Count(MatchCounter& counter) {
  const auto found = readers_.find(&counter);
  if (found == readers_.end() || !found->second.waits) return;
  Reader& reader = found->second;
  AddSelected(counter, reader);
  reader.waits = false;
  if (reader.uses_saved) --waiting_for_saved_;
  if (--waiting_ == 0) subscription_.reset();
}

void HistoryLog::AddMisses(MatchCounter& counter) {
  if (const auto found = readers_.find(&counter); found != readers_.end())
    AddMisses(counter, found->second);
}

void HistoryLog::Close(MatchCounter& counter) {
  Count(counter);
  readers_.erase(&counter);
}

void HistoryLog::Observe(Time now, const event::Any& happened) {
  std::optional<Record> record = ChangedRecord(every_record_, now - began_, happened);
  if (!record) return;
  records_.push_back(std::move(record->json));

  if (records_.size() < kRecordsPerCheck * opened_ || waiting_for_saved_ > 0) return;

  for (auto& [counter, reader] : readers_) {
    if (reader.waits) AddSelected(*counter, reader);
    AddMisses(*counter, reader);
  }
  first_ = end();
  records_.clear();
  by_field_.clear();
  by_pattern_.clear();
}

void HistoryLog::AddSelected(MatchCounter& counter, Reader& reader) {
  const Pattern& pattern = counter.pattern();
  Matches own{.end = reader.counted};
  Matches& matches = pattern.UsesSaved() ? own : by_pattern_[Dump(pattern.source())];
  Extend(pattern, matches);
  for (const std::int64_t place : PlacesFrom(matches.places, reader.counted))
    counter.AddSelected(RecordAt(place));
  reader.counted = end();
}

void HistoryLog::AddMisses(MatchCounter& counter, Reader& reader) {
  for (std::int64_t place = reader.counted;
       place > reader.missed && !counter.HasNearestAfter(place); --place) {
    counter.AddIfMiss(place - 1, RecordAt(place - 1));
  }
  reader.missed = reader.counted;
}

void HistoryLog::Extend(const Pattern& pattern, Matches& matches) {
  const std::int64_t from = std::max(std::exchange(matches.end, end()), first_);
  const auto test = [&](std::int64_t place) {
    if (pattern.Matches(*RecordAt(place), saved_)) matches.places.push_back(place);
  };
  const Places* fewest = nullptr;
  for (const auto& [field, text] : pattern.RequiredTexts(saved_)) {
    const Places& places = PlacesWith(field, text);
    if (fewest == nullptr || places.size() < fewest->size()) fewest = &places;
  }
  if (fewest != nullptr) {
    std::ranges::for_each(PlacesFrom(*fewest, from), test);
  } else {
    for (std::int64_t place = from; place < end(); ++place) test(place);
  }
}

const HistoryLog::Places& HistoryLog::PlacesWith(const std::string& field,
                                                 const std::string& text) {
  FieldIndex& index = by_field_[field];
  for (index.end = std::max(index.end, first_); index.end < end(); ++index.end) {
    index.places[Text(*RecordAt(index.end), field)].push_back(index.end);
  }
  return index.places[text];
}

}  // namespace arcsim::sim
