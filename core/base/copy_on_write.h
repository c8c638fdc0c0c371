#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include <ext/atomicity.h>

namespace arcsim {

// A value on the heap that its copies share until one of them is written to.
//
// It is *open* from the first write until it is sealed. Someone may still hold a writable reference
// to an open value, so copying one really copies it; only sealed values are shared. Sealed values
// may be shared between threads.
template <class T>
class CopyOnWrite {
 public:
  // Holds nothing, like one that was moved from. It cannot be read, written or copied.
  CopyOnWrite() = default;
  template <class... Args>
  explicit CopyOnWrite(std::in_place_t /*tag*/, Args&&... args)
      : box_(new Box{.open = true, .value = T(std::forward<Args>(args)...)}) {}

  CopyOnWrite(const CopyOnWrite& other)
      : box_(other.box_->open ? other.Clone() : other.AddReference()) {}
  CopyOnWrite(CopyOnWrite&& other) noexcept : box_(std::exchange(other.box_, nullptr)) {}
  CopyOnWrite& operator=(CopyOnWrite other) noexcept {
    std::swap(box_, other.box_);
    return *this;
  }
  ~CopyOnWrite() {
    if (box_ != nullptr) Release(box_);
  }

  void swap(CopyOnWrite& other) noexcept { std::swap(box_, other.box_); }

  const T& Read() const { return box_->value; }

  T& Write() {
    if (!box_->open) {
      if (IsShared()) Release(std::exchange(box_, Clone()));
      box_->open = true;
    }
    return box_->value;
  }

  // `seal_parts` must seal whatever the value holds: nothing inside a sealed value is open.
  template <class SealParts>
  void Seal(const SealParts& seal_parts) {
    if (!box_->open) return;
    seal_parts(box_->value);
    box_->open = false;
  }

  bool IsSharedWith(const CopyOnWrite& other) const { return box_ == other.box_; }
  bool IsShared() const { return box_->owners.load(std::memory_order_acquire) > 1; }
  void Prefetch() const {
    if (box_ == nullptr) return;
    __builtin_prefetch(box_, 1);
    // A box of this size ends in the next cache line.
    if constexpr (sizeof(Box) > 64) __builtin_prefetch(&box_->value + 1, 1);
  }

 private:
  struct Box {
    std::atomic<std::uint32_t> owners{1};
    bool open;
    T value;
  };

  Box* Clone() const { return new Box{.open = false, .value = box_->value}; }

  Box* AddReference() const {
    AddOwners(*box_, 1);
    return box_;
  }

  static void Release(Box* box) {
    if (box->owners.load(std::memory_order_acquire) == 1 || AddOwners(*box, -1) == 0) Destroy(box);
  }

  [[gnu::noinline]] static void Destroy(Box* box) { delete box; }

  // Returns the new count. As std::shared_ptr does, it spares a process with one thread the atomic
  // instruction, which is slow.
  static std::uint32_t AddOwners(Box& box, std::uint32_t more) {
    if (!__gnu_cxx::__is_single_threaded())
      return box.owners.fetch_add(more, std::memory_order_acq_rel) + more;
    const std::uint32_t owners = box.owners.load(std::memory_order_relaxed) + more;
    box.owners.store(owners, std::memory_order_relaxed);
    return owners;
  }

  Box* box_ = nullptr;
};

}  // namespace arcsim
