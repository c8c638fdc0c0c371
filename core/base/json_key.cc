#include "core/base/json_key.h"

#include <array>
#include <atomic>
#include <memory>

namespace arcsim {

const StoredKey& StoredKey::Of(const JsonKey& key) {
  constexpr int kTableBits = 14;
  constexpr std::size_t kPlacesTried = 4;
  constexpr std::size_t kLongestInterned = 128;
  // Threads share it without a lock, since a place is filled once and never changes.
  static constinit std::array<std::atomic<const StoredKey*>, (1U << kTableBits) + kPlacesTried>
      table{};

  if (key.text().size() > kLongestInterned) return Own(key);
  const std::size_t first = key.WholeHash() >> (64 - kTableBits);
  for (std::size_t place = first; place < first + kPlacesTried; ++place) {
    const StoredKey* held = table[place].load(std::memory_order_acquire);
    if (held == nullptr) {
      std::unique_ptr<const StoredKey> added(new StoredKey(key, true));
      if (table[place].compare_exchange_strong(held, added.get())) return *added.release();
    }
    if (held->Is(key)) return *held;
  }
  return Own(key);
}

const StoredKey& StoredKey::Own(const JsonKey& key) { return *new StoredKey(key, false); }

void StoredKey::Delete() const { delete this; }

}  // namespace arcsim
