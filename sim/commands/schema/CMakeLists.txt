arcsim_library(sim_commands_schema
  SOURCES command.cc
  USES sim_commands_common)
arcsim_embed(sim_commands_schema arcsim::cli::SchemaOutline schema.yaml)
