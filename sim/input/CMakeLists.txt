arcsim_library(sim_input
  SOURCES node.cc
  USES core_base core_runtime)
