arcsim_library(sim_commands_merge
  SOURCES command.cc shard_files.cc
  USES sim_commands_common
  TESTS command_test.cc)
