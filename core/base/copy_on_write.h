#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace arcsim {

// A value on the heap that its copies share until one of them is written to.
//
// It is *open* from the first write until it is sealed. Someone may still hold a writable reference
// to an open value, so copying one really copies it; only sealed values are shared. Sealed values
// may be shared between threads.
template <class T>
class CopyOnWrite {
 public:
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

  const T& Read() const { return box_->value; }

  T& Write() {
    if (!box_->open) {
      if (box_->owners.load(std::memory_order_acquire) > 1) Release(std::exchange(box_, Clone()));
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
  void Prefetch() const { __builtin_prefetch(box_, 1); }

 private:
  struct Box {
    std::atomic<std::uint32_t> owners{1};
    bool open;
    T value;
  };

  Box* Clone() const { return new Box{.open = false, .value = box_->value}; }

  Box* AddReference() const {
    box_->owners.fetch_add(1, std::memory_order_relaxed);
    return box_;
  }

  static void Release(Box* box) {
    // A sole owner can skip the atomic decrement, which is slow.
    if (box->owners.load(std::memory_order_acquire) == 1 ||
        box->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
      delete box;
    }
  }

  Box* box_;
};

}  // namespace arcsim
