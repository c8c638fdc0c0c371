arcsim_library(sim_check
  SOURCES command.cc rbac_use.cc rehearsal.cc setup.cc stand_ins.cc
  USES core_net_real sim_command
  TESTS command_test.cc)
