arcsim_library(sim_commands_run
  SOURCES command.cc
  USES sim_commands_common
  TESTS command_test.cc reports_test.cc verbose_test.cc)
