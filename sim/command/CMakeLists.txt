arcsim_library(sim_command
  SOURCES reporter.cc
  USES sim_scenario)
