arcsim_library(sim_commands_lint
  SOURCES command.cc
  USES sim_commands_common)
