arcsim_library(sim_commands_common
  SOURCES bench_output.cc console.cc exec_flags.cc exploration_output.cc job_run.cc listen.cc
    load_flags.cc output.cc progress.cc reporter.cc secret_stand_ins.cc shard_flag.cc
  USES controller_names core_net_real reports_bench sim_exec sim_scenario sim_setup
  TESTS progress_test.cc)
target_compile_definitions(sim_commands_common PRIVATE ARCSIM_VERSION="${PROJECT_VERSION}")
