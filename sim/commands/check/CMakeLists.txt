arcsim_library(sim_commands_check
  SOURCES check_scenario.cc command.cc rbac_use.cc
  USES sim_commands_common sim_setup
  TESTS command_test.cc)
