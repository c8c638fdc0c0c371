#include "sim/match/tally.h"

namespace arcsim::sim {

bool Tally::Take(Record record) {
  if (IsHistory(filter_.subject)) return TakePast(record.json);
  selected_.erase(record.id);
  failing_.erase(record.id);
  if (record.json == nullptr || !filter_.pattern.Matches(*record.json, saved_)) return false;
  if (!all_.Matches(*record.json, saved_)) failing_.emplace(record.id, record.json);
  selected_.insert(std::move(record.id));
  return true;
}

bool Tally::TakePast(const SharedJson& record) {
  const RecordId id{++taken_};
  if (const int distance = filter_.pattern.Distance(*record, saved_); distance > 0) {
    misses_.emplace(std::pair(distance, -taken_), record);
    if (misses_.size() > kExamples) misses_.erase(std::prev(misses_.end()));
    return false;
  }
  const auto count_in = [&](Records& kept, std::int64_t& unkept) {
    if (kept.size() < kExamples) {
      kept.emplace(id, record);
    } else {
      ++unkept;
    }
  };
  count_in(selected_past_, unkept_selected_);
  if (!all_.Matches(*record, saved_)) count_in(failing_, unkept_failing_);
  return true;
}

void Tally::Clear() {
  selected_.clear();
  selected_past_.clear();
  failing_.clear();
  misses_.clear();
  unkept_selected_ = 0;
  unkept_failing_ = 0;
}

std::vector<SharedJson> Tally::FirstOf(const auto& records) {
  std::vector<SharedJson> first;
  for (const auto& [order, record] : records) {
    if (first.size() == kExamples) break;
    first.push_back(record);
  }
  return first;
}

std::vector<SharedJson> Tally::Selected(const std::vector<Record>& present) const {
  std::vector<SharedJson> first = FirstOf(selected_past_);
  for (const Record& record : present) {
    if (first.size() < kExamples && selected_.contains(record.id)) first.push_back(record.json);
  }
  return first;
}

std::vector<SharedJson> Tally::Failing() const { return FirstOf(failing_); }

std::vector<SharedJson> Tally::Nearest(const std::vector<Record>& present) const {
  Misses misses = misses_;
  for (const Record& record : present) {
    const int distance = filter_.pattern.Distance(*record.json, saved_);
    if (distance > 0) misses.emplace(std::pair(distance, std::ssize(misses)), record.json);
  }
  return FirstOf(misses);
}

}  // namespace arcsim::sim
