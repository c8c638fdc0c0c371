#include <jemalloc/jemalloc.h>

// With huge pages, a short run takes far fewer page faults and a long one far fewer TLB misses.
// A large thread cache that is seldom trimmed hands a freed object's memory straight to the next.
// MALLOC_CONF overrides these.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): jemalloc declares it so.
const char* malloc_conf =
    "thp:always,lg_tcache_nslots_mul:4,tcache_nslots_small_max:2048,tcache_gc_incr_bytes:16777216";
