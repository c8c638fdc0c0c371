arcsim_library(sim_commands_explore
  SOURCES baseline.cc command.cc failed_check.cc planner.cc script.cc search.cc shrink.cc trial.cc
  USES controller_names core_yaml_writer sim_commands_common PkgConfig::yaml_cpp
  TESTS command_test.cc failed_check_test.cc planner_test.cc search_test.cc shrink_test.cc)
