arcsim_library(controller_scaleset
  SOURCES
    gauges.cc program.cc settings.cc triggers.cc
    access/certificates.cc access/github_access.cc access/proxy_config.cc
    api/decoding.cc api/typed.cc api/version.cc
    in_place/drift.cc in_place/listener_operations.cc in_place/listener_reconciler.cc
    in_place/runner_set_operations.cc in_place/runner_set_reconciler.cc
    in_place/runner_set_status.cc in_place/scale_set_operations.cc in_place/scale_set_reconciler.cc
    objects/desired_state.cc objects/listener_access.cc objects/listener_config.cc
    objects/listener_pod.cc objects/metadata.cc objects/runner_objects.cc
    objects/secrets.cc
    reconcilers/cleanup_finalizers.cc reconcilers/context.cc reconcilers/failures.cc
    reconcilers/jit_store.cc reconcilers/listener_operations.cc
    reconcilers/listener_pod_operations.cc reconcilers/listener_reconciler.cc
    reconcilers/runner_operations.cc reconcilers/runner_reconciler.cc
    reconcilers/runner_registration.cc reconcilers/runner_set_operations.cc
    reconcilers/runner_set_order.cc reconcilers/runner_set_reconciler.cc
    reconcilers/runner_tallies.cc reconcilers/runner_tally.cc reconcilers/runner_teardown.cc
    reconcilers/scale_set_operations.cc reconcilers/scale_set_reconciler.cc
    reconcilers/scale_set_registration.cc reconcilers/unregistration.cc
    reconcilers/unregistration_queue.cc
  USES
    controller_github controller_metrics controller_names controller_releases controller_runtime
    controller_scaleset_views core_types
  TESTS
    settings_test.cc api/typed_test.cc api/version_test.cc in_place/drift_test.cc
    objects/listener_objects_test.cc objects/metadata_test.cc
    reconcilers/runner_set_order_test.cc reconcilers/runner_tally_test.cc)
