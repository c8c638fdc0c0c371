arcsim_library(sim_commands_common
  SOURCES console.cc exec_flags.cc load_flags.cc output.cc reporter.cc
  USES sim_exec sim_scenario)
