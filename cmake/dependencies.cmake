find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
# Its -pthread changes nothing with a current glibc, but would not fit the precompiled header.
set_target_properties(PkgConfig::re2 PROPERTIES INTERFACE_COMPILE_OPTIONS "")
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(yaml_cpp REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)

# A run is mostly small allocations, which jemalloc makes much faster. Sanitizers bring their own.
add_library(arcsim_allocator INTERFACE)
if(ARCSIM_JEMALLOC AND NOT ARCSIM_SANITIZE)
  # Linked statically, it takes 5% off a run.
  find_library(JEMALLOC_LIBRARY NAMES jemalloc_pic jemalloc REQUIRED)
  target_link_libraries(arcsim_allocator INTERFACE ${JEMALLOC_LIBRARY})
  target_sources(arcsim_allocator INTERFACE ${PROJECT_SOURCE_DIR}/sim/commands/allocator_settings.cc)
endif()

if(ARCSIM_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
endif()
