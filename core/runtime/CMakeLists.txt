arcsim_library(core_runtime
  SOURCES clock.cc log.cc random.cc sync.cc task_group.cc token_bucket.cc trace.cc
  USES core_base
  TESTS random_test.cc runtime_test.cc trace_test.cc)
