arcsim_library(sim_commands_new
  SOURCES command.cc
  USES sim_commands_common)
arcsim_embed(sim_commands_new arcsim::cli::StarterScenario starter.yaml)
