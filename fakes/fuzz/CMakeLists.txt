arcsim_library(fakes_fuzz
  SOURCES patches.cc protobuf.cc router.cc selectors.cc
  USES core_types fakes_apiserver fakes_apply
  TESTS targets_test.cc)

add_library(fakes_fuzz_entry OBJECT entry.cc)
target_link_libraries(fakes_fuzz_entry PUBLIC fakes_fuzz)

# The script `run` sets this, with the flags that instrument everything. libFuzzer brings main.
if(ARCSIM_FUZZ)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fakes_fuzz_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
