arcsim_library(sim_faults
  SOURCES fault.cc injector.cc
  USES sim_match sim_world)
