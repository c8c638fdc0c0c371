#include "core/base/json_entries.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <tuple>

namespace arcsim {
namespace {

constexpr std::size_t kStartSize = sizeof(std::uint64_t);

// The first bytes as a number that orders as the text does.
std::uint64_t StartOf(std::string_view key) {
  std::uint64_t start = 0;
  if (std::endian::native == std::endian::little && key.size() >= kStartSize) {
    std::memcpy(&start, key.data(), kStartSize);
    return __builtin_bswap64(start);
  }
  for (std::size_t i = 0; i < std::min(key.size(), kStartSize); ++i) {
    start |= std::uint64_t{static_cast<unsigned char>(key[i])} << (8 * (kStartSize - 1 - i));
  }
  return start;
}

// For two keys with the same start.
std::strong_ordering CompareRest(std::string_view a, std::string_view b) {
  if (a.size() <= kStartSize || b.size() <= kStartSize) return a.size() <=> b.size();
  return a <=> b;
}

}  // namespace

JsonEntries::JsonEntries(std::vector<std::string> keys, std::vector<Json> values) {
  slots_.reserve(keys.size());
  for (std::size_t i = keys.size(); i-- > 0;) {
    slots_.push_back({StartOf(keys[i]), CopyOnWrite<value_type>(std::in_place, std::move(keys[i]),
                                                                std::move(values[i]))});
  }
  const auto key_of = [](const Slot& slot) {
    return std::tie(slot.key_start, slot.entry.Read().first);
  };
  std::ranges::stable_sort(slots_, {}, key_of);
  slots_.erase(std::ranges::unique(slots_, {}, key_of).begin(), slots_.end());
}

JsonEntries::Place JsonEntries::PlaceOf(std::string_view key, std::uint64_t key_start) const {
  std::size_t low = 0;
  std::size_t high = slots_.size();
  while (low < high) {
    const std::size_t middle = (low + high) / 2;
    const Slot& slot = slots_[middle];
    bool before = slot.key_start < key_start;
    if (slot.key_start == key_start) {
      const std::strong_ordering order = CompareRest(slot.entry.Read().first, key);
      if (order == 0) return {middle, true};
      before = order < 0;
    }
    low = before ? middle + 1 : low;
    high = before ? high : middle;
  }
  return {low, false};
}

const Json* JsonEntries::Find(std::string_view key) const {
  const Place place = PlaceOf(key, StartOf(key));
  return place.taken ? &slots_[place.index].entry.Read().second : nullptr;
}

JsonEntries::iterator JsonEntries::try_emplace(std::string_view key, Json value) {
  const std::uint64_t key_start = StartOf(key);
  const Place place = PlaceOf(key, key_start);
  if (!place.taken) {
    slots_.insert(slots_.begin() + static_cast<std::ptrdiff_t>(place.index),
                  {key_start, CopyOnWrite<value_type>(std::in_place, key, std::move(value))});
  }
  return iterator(slots_.data() + place.index);
}

bool JsonEntries::erase(std::string_view key) {
  const Place place = PlaceOf(key, StartOf(key));
  if (place.taken) erase(iterator(slots_.data() + place.index));
  return place.taken;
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
