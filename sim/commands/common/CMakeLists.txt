arcsim_library(sim_commands_common
  SOURCES console.cc exec_flags.cc job_run.cc load_flags.cc output.cc reporter.cc secret_stand_ins.cc
  USES controller_names sim_exec sim_scenario sim_setup)
