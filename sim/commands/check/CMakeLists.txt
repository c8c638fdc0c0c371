arcsim_library(sim_commands_check
  SOURCES command.cc rbac_use.cc rehearsal.cc setup.cc stand_ins.cc
  USES sim_commands_common
  TESTS command_test.cc)
