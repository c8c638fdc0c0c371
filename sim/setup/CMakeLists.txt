arcsim_library(sim_setup
  SOURCES install.cc scenario_text.cc setup.cc stand_in_nodes.cc stand_ins.cc
  USES core_yaml_writer sim_scenario PkgConfig::yaml_cpp)
