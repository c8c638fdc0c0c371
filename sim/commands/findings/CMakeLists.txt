arcsim_library(sim_commands_findings
  SOURCES command.cc
  USES sim_commands_common
  TESTS command_test.cc)
