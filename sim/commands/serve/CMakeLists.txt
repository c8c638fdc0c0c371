arcsim_library(sim_commands_serve
  SOURCES command.cc front_door.cc jobs_api.cc published_kubeconfig.cc served_world.cc
  USES sim_commands_common
  TESTS front_door_test.cc published_kubeconfig_test.cc)
