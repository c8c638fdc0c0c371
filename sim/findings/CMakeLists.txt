arcsim_library(sim_findings
  SOURCES checker.cc diagnosis.cc evidence.cc inquiry.cc rbac.cc remedies.cc
    checkers/dead_slot.cc checkers/dropped_annotation.cc checkers/forbidden.cc checkers/job_waiting.cc
    checkers/killed_job.cc checkers/leaked_registration.cc checkers/panic.cc checkers/pruned_field.cc
    checkers/restart_loop.cc checkers/stuck_finalizer.cc
  USES sim_history)
