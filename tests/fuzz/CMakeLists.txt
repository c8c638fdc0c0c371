if(NOT ARCSIM_TESTS)
  return()
endif()

arcsim_library(fuzz_targets
  SOURCES job_history.cc patches.cc protobuf.cc router.cc scenario.cc selectors.cc
  USES core_types fakes_apiserver fakes_apply sim_scenario sim_workload
  TESTS targets_test.cc)

add_library(fuzz_entry OBJECT entry.cc)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)

# Only this build counts the edges that libFuzzer steers by. libFuzzer brings main.
if(ARCSIM_SANITIZE STREQUAL "address")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
