arcsim_library(sim_findings
  SOURCES checker.cc controller_pods.cc diagnosis.cc error_history.cc explanation.cc
    fault_history.cc finding_table.cc lifecycle_history.cc needed_permissions.cc rbac.cc remedies.cc
    repeated_error.cc running_release.cc snapshot.cc
    causes/controller.cc causes/deletion.cc causes/job.cc causes/labels.cc causes/listener.cc
    causes/pod.cc causes/quota.cc causes/release_errors.cc causes/runner.cc causes/storage.cc
    checkers/dead_slot.cc checkers/dropped_annotation.cc checkers/failed_job.cc
    checkers/forbidden.cc checkers/job_waiting.cc
    checkers/killed_job.cc checkers/leaked_registration.cc checkers/panic.cc checkers/pruned_field.cc
    checkers/refused_scale_set.cc checkers/restart_loop.cc checkers/scale_set_down.cc
    checkers/stuck_finalizer.cc
  USES controller_legacy controller_names controller_releases controller_scaleset_views
    fakes_cluster fakes_github reports sim_history
  TESTS explanation_test.cc finding_table_test.cc causes/causes_test.cc checkers/checkers_test.cc)
