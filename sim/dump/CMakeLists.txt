arcsim_library(sim_dump
  SOURCES arc_objects.cc diagnose.cc kinds.cc listing.cc read.cc read_logs.cc read_objects.cc
    runner_tally.cc same_cause.cc
    replay/logs.cc replay/objects.cc replay/pods.cc replay/runners.cc replay/scale_sets.cc
  USES controller_scaleset sim_findings sim_scenario sim_workload
  TESTS diagnose_test.cc read_test.cc)

# This plays every shipped scenario, which the test `scenarios` already does under the sanitizers.
if(NOT ARCSIM_SANITIZE)
  arcsim_tests(sim_dump_shipped TESTS shipped_test.cc USES sim_dump)
endif()
