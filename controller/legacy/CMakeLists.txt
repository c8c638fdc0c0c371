arcsim_library(controller_legacy
  SOURCES
    api.cc context.cc deployment_operations.cc deployment_reconciler.cc event_recorder.cc program.cc
    replica_set_operations.cc replica_set_reconciler.cc runner_operations.cc runner_pod.cc
    runner_reconciler.cc settings.cc webhooks.cc
  USES controller_github controller_names controller_runtime core_types
  TESTS runner_pod_test.cc webhooks_test.cc)
