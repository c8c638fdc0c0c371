arcsim_library(sim_exec
  SOURCES
    binary.cc bridge.cc log_lines.cc metrics_relay.cc name_server.cc network_namespace.cc pace.cc
    pod_process.cc real_arc.cc sandbox.cc
  USES controller_metrics core_net_real sim_scenario
  TESTS
    log_lines_test.cc name_server_test.cc pace_test.cc real_arc_test.cc)

if(ARCSIM_TESTS)
  # The tests bring the program itself as ARC's binaries.
  add_dependencies(sim_exec_test arcsim)
endif()
