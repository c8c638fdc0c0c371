arcsim_library(sim_commands_bisect
  SOURCES bisector.cc command.cc smallest_subsets.cc variant_releases.cc
  USES sim_commands_common
  TESTS bisector_test.cc command_test.cc smallest_subsets_test.cc)

# Bisecting the library takes hundreds of runs, which only an optimised build can afford.
if(ARCSIM_TESTS AND CMAKE_BUILD_TYPE STREQUAL "Release")
  add_test(NAME bisect_library WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND sim_commands_bisect_test --gtest_also_run_disabled_tests --gtest_filter=BisectLibraryTest.*)
endif()
