arcsim_library(sim_input
  SOURCES keys.cc node.cc
  USES core_base core_runtime core_yaml_writer)
