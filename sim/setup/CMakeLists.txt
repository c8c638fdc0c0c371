arcsim_library(sim_setup
  SOURCES install.cc setup.cc stand_in_nodes.cc stand_ins.cc
  USES sim_scenario)
