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
  selected_.erase(record.id);
  failing_.erase(record.id);
  if (record.json == nullptr || !filter_.pattern.Matches(*record.json, saved_)) return false;
  if (!all_.Matches(*record.json, saved_)) failing_.emplace(record.id, record.json);
  selected_.insert(std::move(record.id));
  return true;
}

bool MatchCounter::AddHistoryRecord(const SharedJson& record) {
  const RecordId id{++history_size_};
  if (const int distance = filter_.pattern.Distance(*record, saved_); distance > 0) {
    misses_.emplace(std::pair(distance, -history_size_), record);
    if (misses_.size() > kExamples) misses_.erase(std::prev(misses_.end()));
    return false;
  }
  const auto count_in = [&](Records& kept, std::int64_t& dropped) {
    if (kept.size() < kExamples) {
      kept.emplace(id, record);
    } else {
      ++dropped;
    }
  };
  count_in(selected_history_, dropped_selected_);
  if (!all_.Matches(*record, saved_)) count_in(failing_, dropped_failing_);
  return true;
}

void MatchCounter::Clear() {
  selected_.clear();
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
    if (first.size() < kExamples && selected_.contains(record.id)) first.push_back(record.json);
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
