arcsim_library(sim_commands_diagnose
  SOURCES anonymiser.cc command.cc recovered_installs.cc recovered_nodes.cc reproduction.cc
  USES sim_commands_common sim_dump sim_setup
  TESTS command_test.cc
  TEST_USES core_yaml_writer)
