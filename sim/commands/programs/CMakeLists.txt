arcsim_library(sim_commands_programs
  SOURCES cluster_transport.cc command.cc
  USES controller_listener controller_names controller_scaleset sim_commands_common
  TESTS cluster_transport_test.cc)
