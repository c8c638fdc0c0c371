arcsim_library(sim_explore
  SOURCES baseline.cc command.cc planner.cc script.cc search.cc trial.cc
  USES sim_scenario
  TESTS command_test.cc
  TEST_USES core_net_real)
