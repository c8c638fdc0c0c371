arcsim_library(sim_faults
  SOURCES fault.cc injector.cc
  USES sim_match sim_world
  TESTS injector_test.cc
  TEST_USES sim_scenario)
