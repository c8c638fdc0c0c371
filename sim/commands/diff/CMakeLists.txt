arcsim_library(sim_commands_diff
  SOURCES run_summary.cc command.cc comparison.cc normalizer.cc record.cc sides.cc
  USES sim_commands_common
  TESTS comparison_test.cc)
