#include "core/base/json_entries.h"

#include <algorithm>
#include <functional>

namespace arcsim {

JsonEntries::JsonEntries(const JsonEntries& other) : tags_(other.tags_) {
  // A copy is made in order to be changed, often by adding an entry.
  if (other.size_ > kInPlace) reserve(other.size_ + 1);
  Slot* next = slots().data();
  for (const Slot& slot : other.slots()) Slot(slot).swap(*next++);
  size_ = other.size_;
}

JsonEntries::JsonEntries(std::vector<std::string> keys, std::vector<Json> values) {
  reserve(keys.size());
  size_ = keys.size();
  const std::span<Slot> all = slots();
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i] = Slot(std::in_place, keys[i], std::move(values[i]));
  }
  const auto before = [](const Slot& a, const Slot& b) {
    return a.Read().key().IsBefore(b.Read().key());
  };
  const auto same = [](const Slot& a, const Slot& b) { return a.Read().key().Is(b.Read().key()); };
  if (std::ranges::adjacent_find(all, std::not_fn(before)) == all.end()) {
    Truncate(size_);
    return;
  }
  std::ranges::reverse(all);
  std::ranges::stable_sort(all, before);
  Truncate(std::ranges::unique(all, same).begin() - all.begin());
}

// An old version of an object is rarely in the CPU cache when it is destroyed. Prefetching lets the
// cache misses of its entries overlap.
JsonEntries::~JsonEntries() {
  for (const Slot& slot : slots()) slot.Prefetch();
}

void JsonEntries::reserve(std::size_t count) {
  if (count <= capacity_) return;
  auto larger = std::make_unique<Slot[]>(count);
  Slot* next = larger.get();
  for (Slot& slot : slots()) slot.swap(*next++);
  overflow_ = std::move(larger);
  capacity_ = count;
}

std::size_t JsonEntries::PlaceOf(const JsonKey& key) const {
  const std::span<const Slot> all = slots();
  const auto before = [&](const Slot& slot) { return slot.Read().key().IsBefore(key); };
  if (size_ > kTagged) return std::ranges::partition_point(all, before) - all.begin();
  // Keys are often added in order.
  std::size_t place = size_;
  while (place > 0 && !before(all[place - 1])) --place;
  return place;
}

const JsonEntries::Slot* JsonEntries::SearchAllSlots(std::string_view text,
                                                     std::uint64_t start) const {
  const JsonKey key(text, start);
  for (unsigned tagged = EntriesTagged(TagOf(key)); tagged != 0; tagged &= tagged - 1) {
    const Slot& slot = slots()[std::countr_zero(tagged)];
    if (slot.Read().key().Is(key)) return &slot;
  }
  if (size_ <= kTagged) return nullptr;
  const std::size_t place = PlaceOf(key);
  return place < size_ && slots()[place].Read().key().Is(key) ? &slots()[place] : nullptr;
}

JsonEntries::iterator JsonEntries::try_emplace(const JsonKey& key, Json value) {
  if (const Slot* found = SlotOf(key)) return iterator(&slots()[found - slots().data()]);
  const std::size_t place = PlaceOf(key);
  Slot added(std::in_place, key, std::move(value));
  if (size_ == capacity_) reserve(2 * std::size_t{capacity_} + 1);
  ++size_;
  const std::span<Slot> all = slots();
  std::uint8_t tag = TagOf(key);
  for (std::size_t i = place; i < all.size(); ++i) {
    all[i].swap(added);
    if (i < kTagged) std::swap(tags_[i], tag);
  }
  return iterator(&all[place]);
}

bool JsonEntries::erase(const JsonKey& key) {
  const Slot* found = SlotOf(key);
  if (found != nullptr) erase(iterator(&slots()[found - slots().data()]));
  return found != nullptr;
}

JsonEntries::iterator JsonEntries::erase(iterator entry) {
  const std::span<Slot> all = slots();
  for (std::size_t i = entry.slot_ - all.data(); i + 1 < all.size(); ++i) all[i].swap(all[i + 1]);
  Truncate(size_ - 1);
  return entry;
}

void JsonEntries::Truncate(std::size_t size) {
  for (Slot& slot : slots().subspan(size)) slot = Slot();
  size_ = size;
  tags_ = {};
  for (std::size_t i = 0; i < std::min(size, kTagged); ++i)
    tags_[i] = TagOf(slots()[i].Read().key());
}

void JsonEntries::Swap(JsonEntries& other) noexcept {
  std::swap(tags_, other.tags_);
  std::swap(size_, other.size_);
  std::swap(capacity_, other.capacity_);
  overflow_.swap(other.overflow_);
  for (std::size_t i = 0; i < kInPlace; ++i) in_place_[i].swap(other.in_place_[i]);
}

bool JsonEntries::operator==(const JsonEntries& other) const {
  return tags_ == other.tags_ &&
         std::ranges::equal(slots(), other.slots(), [](const Slot& a, const Slot& b) {
           return a.IsSharedWith(b) ||
                  (a.Read().key().Is(b.Read().key()) && a.Read().second == b.Read().second);
         });
}

void JsonEntries::Seal() {
  for (Slot& slot : slots()) slot.Seal([](Entry& entry) { entry.second.Seal(); });
}

}  // namespace arcsim
