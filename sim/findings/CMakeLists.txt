arcsim_library(sim_findings
  SOURCES checker.cc diagnosis.cc evidence.cc explanation.cc inquiry.cc lives.cc rbac.cc remedies.cc
    trouble.cc
    causes/controller.cc causes/deletion.cc causes/job.cc causes/labels.cc causes/listener.cc
    causes/pod.cc causes/runner.cc
    checkers/dead_slot.cc checkers/dropped_annotation.cc checkers/forbidden.cc checkers/job_waiting.cc
    checkers/killed_job.cc checkers/leaked_registration.cc checkers/panic.cc checkers/pruned_field.cc
    checkers/restart_loop.cc checkers/stuck_finalizer.cc
  USES controller_names controller_scaleset_views reports sim_history
  TESTS explanation_test.cc)
