arcsim_library(sim_faults
  SOURCES fault.cc fault_kinds.cc generators.cc injector.cc
  USES sim_match sim_world
  TESTS fault_test.cc injector_test.cc
  TEST_USES sim_scenario)
