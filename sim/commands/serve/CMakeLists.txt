arcsim_library(sim_commands_serve
  SOURCES api_router.cc command.cc jobs_api.cc published_kubeconfig.cc served_world.cc
  USES sim_commands_common
  TESTS api_router_test.cc published_kubeconfig_test.cc)
