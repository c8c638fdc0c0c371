cmake_minimum_required(VERSION 3.25)
project(arcsim VERSION 0.1.0 LANGUAGES CXX)

option(ARCSIM_TESTS "Build the tests" ON)
option(ARCSIM_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/library.cmake)

# docs/architecture.md says which folder may use which.
foreach(folder
    core/base core/yaml_writer core/runtime core/net core/kube core/types core/client core/net/real
    fakes/schema fakes/apply fakes/openapi fakes/apiserver fakes/cluster fakes/github fakes/addons
    fakes/fuzz
    controller/names controller/releases controller/metrics controller/runtime controller/github
    controller/scaleset/views controller/scaleset controller/listener controller/legacy controller/charts
    reports reports/bench
    sim/input sim/history sim/match sim/world sim/faults sim/findings sim/workload sim/scenario
    sim/exec sim/commands sim/protocol
    bench)
  add_subdirectory(${folder})
endforeach()

include(cmake/install.cmake)
