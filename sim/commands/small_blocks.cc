// A job allocates and frees some 5,000 small blocks. Each thread keeps a few of each size in a
// list, from which one is had in a third of the instructions that jemalloc's own cache takes. Every
// block comes from malloc, so any may go back to free.

#include <array>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

constexpr std::size_t kSizeStep = 16;
constexpr std::size_t kLargestKept = 1024;
// Of each size. A thread that ends leaves its lists behind, which is at most 4 MiB.
constexpr std::size_t kMostKept = 128;

struct FreeBlock {
  FreeBlock* next;
};

struct FreeList {
  FreeBlock* first = nullptr;
  std::size_t size = 0;
};

std::size_t StepsIn(std::size_t size) { return (size + kSizeStep - 1) / kSizeStep; }

// Null if blocks of this size are not kept.
FreeList* ListFor(std::size_t size) {
  static constinit thread_local std::array<FreeList, kLargestKept / kSizeStep> lists;
  return size - 1 < kLargestKept ? &lists[(size - 1) / kSizeStep] : nullptr;
}

// NOLINTBEGIN(cppcoreguidelines-no-malloc): this is the allocator.
void* AllocateOrNull(std::size_t size) {
  return std::malloc(size <= kLargestKept ? StepsIn(size) * kSizeStep : size);
}

[[gnu::noinline]] void* Allocate(std::size_t size) {
  void* block = AllocateOrNull(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

}  // namespace

void* operator new(std::size_t size) {
  FreeList* list = ListFor(size);
  if (list == nullptr || list->first == nullptr) return Allocate(size);
  FreeBlock* block = list->first;
  *list = {block->next, list->size - 1};
  return block;
}

void operator delete(void* block, std::size_t size) noexcept {
  FreeList* list = ListFor(size);
  if (block == nullptr || list == nullptr || list->size == kMostKept) return std::free(block);
  *list = {new (block) FreeBlock{list->first}, list->size + 1};
}

// jemalloc defines all of these in one file, which would be linked in for any that is missing.
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return AllocateOrNull(size);
}
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return AllocateOrNull(size);
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete[](void* block) noexcept { std::free(block); }
void operator delete[](void* block, std::size_t size) noexcept { operator delete(block, size); }
void operator delete(void* block, const std::nothrow_t& /*tag*/) noexcept { std::free(block); }
void operator delete[](void* block, const std::nothrow_t& /*tag*/) noexcept { std::free(block); }
// NOLINTEND(cppcoreguidelines-no-malloc)
