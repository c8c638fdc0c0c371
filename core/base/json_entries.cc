#include "core/base/json_entries.h"

#include <algorithm>
#include <tuple>

namespace arcsim {
namespace {

// Most objects need no more room than this.
constexpr std::size_t kFirstCapacity = 4;

}  // namespace

JsonEntries::JsonEntries(std::vector<std::string> keys, std::vector<Json> values) {
  slots_.reserve(keys.size());
  for (std::size_t i = keys.size(); i-- > 0;) {
    slots_.push_back(
        {JsonKey(keys[i]).start(),
         CopyOnWrite<value_type>(std::in_place, std::move(keys[i]), std::move(values[i]))});
  }
  const auto key_of = [](const Slot& slot) {
    return std::tie(slot.key_start, slot.entry.Read().first);
  };
  std::ranges::stable_sort(slots_, {}, key_of);
  slots_.erase(std::ranges::unique(slots_, {}, key_of).begin(), slots_.end());
}

JsonEntries::SearchResult JsonEntries::Search(const JsonKey& key) const {
  const auto before = [&](const Slot& slot) {
    return slot.key_start != key.start() ? slot.key_start < key.start()
                                         : !slot.Is(key) && slot.entry.Read().first < key.text();
  };
  const auto found = size() > kLinearSearchLimit ? std::ranges::partition_point(slots_, before)
                                                 : std::ranges::find_if_not(slots_, before);
  return {static_cast<std::size_t>(found - slots_.begin()),
          found != slots_.end() && found->Is(key)};
}

const Json* JsonEntries::FindByBinarySearch(std::string_view key) const {
  const SearchResult place = Search(key);
  return place.found_key ? &slots_[place.index].entry.Read().second : nullptr;
}

JsonEntries::iterator JsonEntries::try_emplace(const JsonKey& key, Json value) {
  const SearchResult place = Search(key);
  if (!place.found_key) {
    if (slots_.capacity() == 0) slots_.reserve(kFirstCapacity);
    slots_.insert(
        slots_.begin() + static_cast<std::ptrdiff_t>(place.index),
        {key.start(), CopyOnWrite<value_type>(std::in_place, key.text(), std::move(value))});
  }
  return iterator(slots_.data() + place.index);
}

bool JsonEntries::erase(const JsonKey& key) {
  const SearchResult place = Search(key);
  if (place.found_key) erase(iterator(slots_.data() + place.index));
  return place.found_key;
}

JsonEntries::iterator JsonEntries::erase(iterator entry) {
  const std::ptrdiff_t index = entry.slot_ - slots_.data();
  slots_.erase(slots_.begin() + index);
  return iterator(slots_.data() + index);
}

bool JsonEntries::operator==(const JsonEntries& other) const {
  return std::ranges::equal(slots_, other.slots_, [](const Slot& a, const Slot& b) {
    return a.entry.IsSharedWith(b.entry) ||
           (a.key_start == b.key_start && a.entry.Read() == b.entry.Read());
  });
}

void JsonEntries::Seal() {
  for (Slot& slot : slots_) slot.entry.Seal([](value_type& entry) { entry.second.Seal(); });
}

}  // namespace arcsim
