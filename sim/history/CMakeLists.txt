arcsim_library(sim_history
  SOURCES digest.cc event_fields.cc latency.cc redact.cc state.cc trace_lines.cc
  USES core_kube PkgConfig::re2 PkgConfig::xxhash)
