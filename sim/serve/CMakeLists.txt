arcsim_library(sim_serve
  SOURCES
    cluster_link.cc console.cc front_door.cc jobs_api.cc program_commands.cc
    published_kubeconfig.cc serve_command.cc served_world.cc
  USES controller_listener controller_scaleset core_net_real sim_exec sim_scenario
  TESTS cluster_link_test.cc front_door_test.cc published_kubeconfig_test.cc)
