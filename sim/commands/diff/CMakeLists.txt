arcsim_library(sim_commands_diff
  SOURCES command.cc comparison.cc normalizer.cc record.cc run_summary.cc sides.cc
  USES sim_commands_common
  TESTS comparison_test.cc)
