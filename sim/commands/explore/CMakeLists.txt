arcsim_library(sim_commands_explore
  SOURCES baseline.cc command.cc planner.cc script.cc search.cc trial.cc
  USES controller_names sim_commands_common
  TESTS command_test.cc planner_test.cc)
