arcsim_library(sim_exec
  SOURCES
    binary.cc bridge.cc metrics_relay.cc name_server.cc
    network_namespace.cc pace.cc pod_process.cc proc_file.cc real_image.cc sandbox.cc tested_arc.cc
    lockstep/clocked_process.cc lockstep/lockstep_clock.cc lockstep/loopback_counters.cc
    lockstep/probe.cc lockstep/process_memory.cc lockstep/stall_detector.cc
    lockstep/syscall_trap.cc lockstep/waiting_threads.cc
  USES controller_metrics core_net_real sim_scenario
  TESTS
    name_server_test.cc pace_test.cc tested_arc_test.cc)

if(ARCSIM_TESTS)
  # The tests bring the program itself as ARC's binaries.
  add_dependencies(sim_exec_test arcsim)
endif()
