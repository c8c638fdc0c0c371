arcsim_library(sim_commands_completions
  SOURCES command.cc
  USES sim_commands_common)
