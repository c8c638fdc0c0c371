arcsim_library(sim_commands_releases
  SOURCES command.cc
  USES sim_commands_common)
