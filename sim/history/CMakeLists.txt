arcsim_library(sim_history
  SOURCES digest.cc event_fields.cc job_table.cc latency.cc log_lines.cc object_recorder.cc
    redact.cc state.cc timeline_recorder.cc trace_lines.cc
  USES controller_names controller_scaleset_views
    core_kube core_runtime core_types reports PkgConfig::re2 PkgConfig::xxhash
  TESTS job_table_test.cc log_lines_test.cc redact_test.cc timeline_recorder_test.cc)
