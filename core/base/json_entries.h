#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/base/copy_on_write.h"
#include "core/base/json_value.h"

namespace arcsim {

// The members of a JSON object, in the order of their keys. As in a std::map, a reference to an
// entry outlasts changes to the others; as in a std::vector, an iterator does not.
class JsonEntries {
 public:
  using value_type = std::pair<const std::string, Json>;

 private:
  struct Entry : value_type {
    Entry(const JsonKey& key, Json&& value)
        : value_type(key.text(), std::move(value)), key_start(key.start()) {}
    JsonKey key() const { return {first, key_start}; }

    std::uint64_t key_start;
  };
  using Slot = CopyOnWrite<Entry>;

  template <class Position>
  class Iterator {
   public:
    using value_type = JsonEntries::value_type;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(Position* slot) : slot_(slot) {}
    auto& operator*() const {
      if constexpr (std::is_const_v<Position>) {
        return static_cast<const value_type&>(slot_->Read());
      } else {
        return static_cast<value_type&>(slot_->Write());
      }
    }
    auto* operator->() const { return &**this; }
    Iterator& operator++() {
      ++slot_;
      return *this;
    }
    Iterator operator++(int) { return Iterator(slot_++); }
    bool operator==(const Iterator&) const = default;

   private:
    friend class JsonEntries;
    Position* slot_ = nullptr;
  };

 public:
  using iterator = Iterator<Slot>;
  using const_iterator = Iterator<const Slot>;

  JsonEntries() = default;
  JsonEntries(const JsonEntries& other);
  JsonEntries(JsonEntries&& other) noexcept { Swap(other); }
  JsonEntries& operator=(JsonEntries other) noexcept {
    Swap(other);
    return *this;
  }
  ~JsonEntries();
  // Unlike adding them one by one, this is quick in any order. Of a repeated key, the last counts.
  JsonEntries(std::vector<std::string> keys, std::vector<Json> values);

  iterator begin() { return iterator(slots().data()); }
  iterator end() { return iterator(slots().data() + size_); }
  const_iterator begin() const { return const_iterator(slots().data()); }
  const_iterator end() const { return const_iterator(slots().data() + size_); }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  void reserve(std::size_t count);

  // The value under `key`, or nullptr.
  [[gnu::always_inline]] const Json* Find(const JsonKey& key) const {
    const Slot* slot = SlotOf(key);
    return slot != nullptr ? &slot->Read().second : nullptr;
  }
  bool contains(const JsonKey& key) const { return Find(key) != nullptr; }
  // The entry of `key`, which is added with `value` if there is none.
  iterator try_emplace(const JsonKey& key, Json value = {});
  bool erase(const JsonKey& key);
  iterator erase(iterator entry);

  // Unlike a loop over writable iterators, this does not copy the entries that it keeps.
  template <class Predicate>
  void EraseIf(const Predicate& unwanted) {
    std::size_t kept = 0;
    for (Slot& slot : slots()) {
      if (!unwanted(*const_iterator(&slot))) slots()[kept++].swap(slot);
    }
    Truncate(kept);
  }

  bool operator==(const JsonEntries& other) const;

 private:
  friend class Json;
  friend class JsonDisposer;
  friend class JsonInterner;

  // Most objects need no more slots than they hold in place.
  static constexpr std::size_t kInPlace = 7;
  // Each of the first entries has a tag: a byte of its key's hash, with the top bit set. A search
  // compares all the tags at once, and reads only the entries whose tag matches.
  static constexpr std::size_t kTagged = 16;
  static std::uint8_t TagOf(const JsonKey& key) { return key.Hash() >> 57U | 0x80U; }

  std::span<Slot> slots() { return {overflow_ ? overflow_.get() : in_place_.data(), size_}; }
  std::span<const Slot> slots() const {
    return {overflow_ ? overflow_.get() : in_place_.data(), size_};
  }

  // A bit for each entry that has this tag.
  unsigned EntriesTagged(std::uint8_t tag) const {
#ifdef __SSE2__
    const __m128i tags = _mm_loadu_si128(reinterpret_cast<const __m128i*>(tags_.data()));
    return _mm_movemask_epi8(_mm_cmpeq_epi8(tags, _mm_set1_epi8(static_cast<char>(tag))));
#else
    unsigned entries = 0;
    for (std::size_t i = 0; i < kTagged; ++i) entries |= (tags_[i] == tag ? 1U : 0U) << i;
    return entries;
#endif
  }
  // Nearly every search ends here, with no loop: no tag matches, or the first that does is the
  // key's.
  [[gnu::always_inline]] const Slot* SlotOf(const JsonKey& key) const {
    const unsigned tagged = EntriesTagged(TagOf(key));
    if (tagged == 0 && size_ <= kTagged) return nullptr;
    if (tagged != 0) {
      const Slot& slot = slots()[std::countr_zero(tagged)];
      if (slot.Read().key().Is(key)) return &slot;
    }
    return SearchAllSlots(key.text(), key.start());
  }
  [[gnu::noinline]] const Slot* SearchAllSlots(std::string_view text, std::uint64_t start) const;
  // Where the key is, or would go.
  std::size_t PlaceOf(const JsonKey& key) const;
  // Drops the entries from `size` on, and tags the others afresh.
  void Truncate(std::size_t size);
  void Swap(JsonEntries& other) noexcept;
  void Seal();

  std::array<std::uint8_t, kTagged> tags_{};
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = kInPlace;
  // If it is set, it has all the slots.
  std::unique_ptr<Slot[]> overflow_;
  std::array<Slot, kInPlace> in_place_;
};

}  // namespace arcsim
