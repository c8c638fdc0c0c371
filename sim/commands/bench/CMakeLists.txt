arcsim_library(sim_commands_bench
  SOURCES bench.cc command.cc goal.cc meter.cc node_meter.cc sweep.cc trial.cc
  USES controller_names reports_bench sim_commands_common
  TESTS command_test.cc trial_test.cc)
