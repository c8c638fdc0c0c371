cmake_minimum_required(VERSION 3.25)
project(arcsim VERSION 0.1.0 LANGUAGES CXX)

option(ARCSIM_TESTS "Build the tests" ON)
option(ARCSIM_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/library.cmake)

# A folder may use only those in the rows above it; fakes and controller never use each other.
foreach(folder
    core/base core/runtime core/net core/kube core/types core/client core/net/real
    fakes/schema fakes/apply fakes/openapi fakes/apiserver fakes/cluster fakes/github fakes/addons
    fakes/fuzz
    controller/releases controller/metrics controller/runtime controller/github
    controller/scaleset controller/listener controller/legacy controller/charts
    reports reports/bench
    sim/command sim/history sim/match sim/world sim/faults sim/findings sim/workload sim/scenario sim/check sim/explore sim/serve sim/exec sim/bench sim/cli
    bench)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

include(cmake/install.cmake)
