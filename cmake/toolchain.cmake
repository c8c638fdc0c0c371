if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  message(FATAL_ERROR
    "GCC ${CMAKE_CXX_COMPILER_VERSION} miscompiles coroutines: an aggregate temporary in a co_await "
    "expression is destroyed twice. Use Clang 19 (./dev build does) or GCC 13 or later.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# ARCSIM_CHECK holds in every build.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_DEBUG "-O0 -g1")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Contracted multiply-adds would make sampled delays, and so traces, differ between processors.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Without this, ccache cannot reuse what was compiled against a rebuilt precompiled header.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
  # libstdc++ 12's own std::stable_sort calls a deprecated function, and Clang blames the caller.
  add_compile_options(-Wno-deprecated-declarations)
endif()

if(ARCSIM_SANITIZE STREQUAL "address")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  # libFuzzer's edge counters cost little, and let the fuzzer use the objects that the tests use.
  # Its tracing of every integer comparison would slow all the tests, so that is left out.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
elseif(ARCSIM_SANITIZE STREQUAL "thread")
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
elseif(ARCSIM_SANITIZE)
  message(FATAL_ERROR "ARCSIM_SANITIZE must be address, thread or empty, not ${ARCSIM_SANITIZE}.")
endif()
if(ARCSIM_SANITIZE)
  # Unoptimised, the scenarios would take longer to run than optimising takes.
  add_compile_options(-O1 -fno-omit-frame-pointer)
endif()

# A job runs through far more code than the processor's caches hold. With a profile, the compiler
# packs the paths that are taken together. `./dev optimise` records one and uses it.
if(ARCSIM_RECORD_PROFILE)
  # The counters go in before the levels differ, and -O1 is quicker to compile.
  add_compile_options(-O1 -fprofile-generate)
  add_link_options(-fprofile-generate)
elseif(ARCSIM_PROFILE)
  # A function that the trainer lacks is compiled as if with no profile. The program is released
  # linked statically, and so at a fixed address.
  add_compile_options(-fprofile-use=${ARCSIM_PROFILE} -flto=thin -fno-pie -Wno-backend-plugin)
  add_link_options(-flto=thin -no-pie LINKER:-z,keep-text-section-prefix)
  # Less inlining and unrolling, and cold blocks moved out of hot functions, keep the hot code small.
  # The blocks that make up the last tenth of the profile's counts are optimised for size.
  foreach(option enable-split-machine-functions enable-ext-tsp-block-placement
      hot-callsite-threshold=300 import-instr-limit=20 import-hot-multiplier=2
      pgso-cutoff-instr-prof=900000 pgso-lwss-only=false disable-memop-opt
      unroll-threshold=0 unroll-runtime=false unroll-allow-peeling=false)
    add_link_options(-Wl,-mllvm,-${option})
  endforeach()
endif()
