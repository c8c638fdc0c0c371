#include <jemalloc/jemalloc.h>

// With huge pages, a short run takes far fewer page faults and a long one far fewer TLB misses.
// MALLOC_CONF=thp:default turns them off.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): jemalloc declares it so.
const char* malloc_conf = "thp:always";
