arcsim_library(sim_bench
  SOURCES bench.cc command.cc meter.cc sweep.cc trial.cc
  USES reports_bench sim_command
  TESTS command_test.cc trial_test.cc
  TEST_USES core_net_real)

if(ARCSIM_TESTS)
  add_dependencies(sim_bench_test arcsim)
endif()
