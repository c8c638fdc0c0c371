#include <mimalloc.h>

namespace arcsim::cli {
namespace {

// With huge pages, a short run takes far fewer page faults and a long one far fewer TLB misses.
// MIMALLOC_LARGE_OS_PAGES=0 turns them off.
void PreferHugePages() { mi_option_set_enabled_default(mi_option_large_os_pages, true); }

// Shared libraries allocate as they start, and by then it would be too late.
[[gnu::used, gnu::section(".preinit_array")]] constexpr auto kBeforeLibraries = &PreferHugePages;

}  // namespace
}  // namespace arcsim::cli
