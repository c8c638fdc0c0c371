arcsim_library(sim_command
  SOURCES output.cc reporter.cc
  USES sim_scenario)
