#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/base/copy_on_write.h"
#include "core/base/json_value.h"

namespace arcsim {

// The members of a JSON object, in the order of their keys. As in a std::map, a reference to an
// entry outlasts changes to the others; as in a std::vector, an iterator does not.
class JsonEntries {
 public:
  using value_type = std::pair<const std::string, Json>;

 private:
  struct Slot {
    bool Is(const JsonKey& key) const {
      return key_start == key.start() && key.EndsLike(entry.Read().first);
    }

    std::uint64_t key_start;  // JsonKey::start(), which saves reading the entry for most keys.
    CopyOnWrite<value_type> entry;
  };

  template <class Position>
  class Iterator {
   public:
    using value_type = JsonEntries::value_type;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(Position* slot) : slot_(slot) {}
    auto& operator*() const {
      if constexpr (std::is_const_v<Position>) {
        return slot_->entry.Read();
      } else {
        return slot_->entry.Write();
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
  JsonEntries(const JsonEntries&) = default;
  JsonEntries(JsonEntries&&) = default;
  JsonEntries& operator=(const JsonEntries&) = default;
  JsonEntries& operator=(JsonEntries&&) = default;
  // An old version of an object is rarely in the CPU cache when it is destroyed. Prefetching lets
  // the cache misses of its entries overlap.
  ~JsonEntries() {
    for (const Slot& slot : slots_) slot.entry.Prefetch();
  }
  // Unlike adding them one by one, this is quick in any order. Of a repeated key, the last counts.
  JsonEntries(std::vector<std::string> keys, std::vector<Json> values);

  iterator begin() { return iterator(slots_.data()); }
  iterator end() { return iterator(slots_.data() + slots_.size()); }
  const_iterator begin() const { return const_iterator(slots_.data()); }
  const_iterator end() const { return const_iterator(slots_.data() + slots_.size()); }
  std::size_t size() const { return slots_.size(); }
  bool empty() const { return slots_.empty(); }
  void reserve(std::size_t count) { slots_.reserve(count); }

  // The value under `key`, or nullptr.
  const Json* Find(const JsonKey& key) const {
    if (size() > kLinearSearchLimit) return FindByBinarySearch(key.text());
    for (const Slot& slot : slots_) {
      if (slot.Is(key)) return &slot.entry.Read().second;
    }
    return nullptr;
  }
  bool contains(const JsonKey& key) const { return Find(key) != nullptr; }
  // The entry of `key`, which is added with `value` if there is none.
  iterator try_emplace(const JsonKey& key, Json value = {});
  bool erase(const JsonKey& key);
  iterator erase(iterator entry);

  // Unlike a loop over writable iterators, this does not copy the entries that it keeps.
  template <class Predicate>
  void EraseIf(const Predicate& unwanted) {
    std::erase_if(slots_, [&](const Slot& slot) { return unwanted(slot.entry.Read()); });
  }

  bool operator==(const JsonEntries& other) const;

 private:
  friend class Json;

  // Up to this many entries, a linear search is faster than a binary one.
  static constexpr std::size_t kLinearSearchLimit = 24;

  struct SearchResult {
    std::size_t index;
    bool found_key;
  };
  SearchResult Search(const JsonKey& key) const;
  [[gnu::noinline]] const Json* FindByBinarySearch(std::string_view key) const;
  void Seal();

  std::vector<Slot> slots_;
};

}  // namespace arcsim
