arcsim_library(sim_commands_check
  SOURCES check_scenario.cc command.cc rbac_use.cc setup.cc stand_in_nodes.cc stand_ins.cc
  USES sim_commands_common
  TESTS command_test.cc)
