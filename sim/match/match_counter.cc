#include "sim/match/match_counter.h"

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

// A record with the name that was asked for comes before any other, however else it differs, and
// one whose name is spelt nearly so comes next.
int RankOf(const Json& record, const std::vector<Mismatch>& mismatches) {
  constexpr int kNearName = 1'000;
  constexpr int kOtherName = 2'000;
  int rank = static_cast<int>(mismatches.size());
  for (const Mismatch& mismatch : mismatches) {
    if (mismatch.path != Strings{"name"} && mismatch.path != Strings{"metadata", "name"}) continue;
    const Json* name = Follow(record, mismatch.path);
    const bool near = name != nullptr && NearestSpelling(AsText(mismatch.wanted), {AsText(*name)});
    rank += near ? kNearName : kOtherName;
  }
  return rank;
}

}  // namespace

bool MatchCounter::Update(Record record) {
  if (IsHistory(filter_.subject)) return AddHistoryRecord(record.json);
  const bool selected = record.json != nullptr && filter_.pattern.Matches(*record.json, saved_);
  failing_.erase(record.id);
  if (selected && !all_.Matches(*record.json, saved_)) failing_.emplace(record.id, record.json);
  if (filter_.subject != Subject::kObjects) {
    const auto number = static_cast<std::size_t>(record.id.number);
    if (number >= is_selected_by_number_.size()) is_selected_by_number_.resize(number + 1);
    selected_numbers_ += (selected ? 1 : 0) - (is_selected_by_number_[number] ? 1 : 0);
    is_selected_by_number_[number] = selected;
  } else if (selected) {
    selected_keys_.insert(std::move(record.id.key));
  } else {
    selected_keys_.erase(record.id.key);
  }
  return selected;
}

bool MatchCounter::AddHistoryRecord(const SharedJson& record) {
  const int distance = filter_.pattern.Distance(*record, saved_);
  if (distance > 0) {
    AddMiss(distance, ++last_place_, record);
  } else {
    AddSelected(record);
  }
  return distance == 0;
}

void MatchCounter::AddIfMiss(std::int64_t place, const SharedJson& record) {
  const int distance = filter_.pattern.Distance(*record, saved_);
  if (distance > 0) AddMiss(distance, place, record);
}

void MatchCounter::AddMiss(int distance, std::int64_t place, const SharedJson& record) {
  const std::pair rank(distance, -place);
  if (misses_.size() == kExamples && misses_.rbegin()->first < rank) return;
  misses_.emplace(rank, record);
  if (misses_.size() > kExamples) misses_.erase(std::prev(misses_.end()));
}

bool MatchCounter::HasNearestAfter(std::int64_t place) const {
  return misses_.size() == kExamples && misses_.rbegin()->first <= std::pair(1, -place);
}

void MatchCounter::AddSelected(const SharedJson& record) {
  const std::int64_t number = selected();
  const auto count_in = [&](Records& kept, std::int64_t& dropped) {
    if (kept.size() < kExamples) {
      kept.emplace(RecordId{number}, record);
    } else {
      ++dropped;
    }
  };
  count_in(selected_history_, dropped_selected_);
  if (!all_.Matches(*record, saved_)) count_in(failing_, dropped_failing_);
}

void MatchCounter::Clear() {
  is_selected_by_number_.clear();
  selected_numbers_ = 0;
  selected_keys_.clear();
  selected_history_.clear();
  failing_.clear();
  misses_.clear();
  dropped_selected_ = 0;
  dropped_failing_ = 0;
}

std::vector<SharedJson> MatchCounter::FirstOf(const auto& records) {
  std::vector<SharedJson> first;
  for (const auto& [order, record] : records) {
    if (first.size() == kExamples) break;
    first.push_back(record);
  }
  return first;
}

std::vector<SharedJson> MatchCounter::Selected(const std::vector<Record>& present) const {
  std::vector<SharedJson> first = FirstOf(selected_history_);
  for (const Record& record : present) {
    const bool selected = (record.id.number < std::ssize(is_selected_by_number_) &&
                           is_selected_by_number_[record.id.number]) ||
                          selected_keys_.contains(record.id.key);
    if (first.size() < kExamples && selected) first.push_back(record.json);
  }
  return first;
}

std::vector<SharedJson> MatchCounter::Failing() const { return FirstOf(failing_); }

std::vector<SharedJson> MatchCounter::Nearest(const std::vector<Record>& present) const {
  Misses misses = misses_;
  for (const Record& record : present) {
    const int rank = RankOf(*record.json, filter_.pattern.Explain(*record.json, saved_));
    if (rank > 0) misses.emplace(std::pair(rank, std::ssize(misses)), record.json);
  }
  return FirstOf(misses);
}

}  // namespace arcsim::sim
