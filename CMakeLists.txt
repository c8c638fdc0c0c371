cmake_minimum_required(VERSION 3.25)
project(arcsim VERSION 0.2.0 LANGUAGES CXX)

option(ARCSIM_TESTS "Build the tests" ON)
option(ARCSIM_JEMALLOC "Allocate with jemalloc, unless there is a sanitizer" ON)
set(ARCSIM_SANITIZE "" CACHE STRING "address (with UBSan and the fuzzer), thread, or empty")
option(ARCSIM_RECORD_PROFILE "Build arcsim_trainer so that it records a profile (Clang only)" OFF)
set(ARCSIM_PROFILE "" CACHE FILEPATH "A recorded profile to optimise with, or empty")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/library.cmake)

# docs/architecture.md says which folder may use which.
foreach(folder
    core/base core/yaml_writer core/runtime core/net core/kube core/types core/client core/net/real
    fakes/schema fakes/apply fakes/openapi fakes/apiserver fakes/cluster fakes/github fakes/addons
    controller/names controller/releases controller/metrics controller/runtime controller/github
    controller/scaleset/views controller/scaleset controller/listener controller/legacy controller/charts
    reports reports/bench
    sim/input sim/history sim/match sim/world sim/faults sim/findings sim/workload sim/scenario
    sim/setup sim/dump sim/exec sim/commands sim/protocol
    bench tests/fuzz tests/real_arc tests/released tests/remedies)
  add_subdirectory(${folder})
endforeach()

include(cmake/install.cmake)
include(cmake/static.cmake)
include(cmake/list_targets.cmake)

if(ARCSIM_TESTS)
  add_test(NAME check_includes COMMAND ${PROJECT_SOURCE_DIR}/cmake/check_includes_test.py)
endif()
