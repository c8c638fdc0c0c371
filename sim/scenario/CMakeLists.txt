arcsim_library(sim_scenario
  SOURCES check.cc check_audit.cc cluster_settings.cc crd_fields.cc credentials.cc describe.cc
    expectation.cc file_cache.cc formats.cc known_names.cc name_fields.cc
    ignored_values.cc job_waits.cc load.cc manifest.cc model_notes.cc not_modelled.cc parallel.cc
    playback.cc recent_errors.cc scenario.cc
    served.cc settings.cc simulate.cc step_context.cc suite.cc unknown_key.cc value_override.cc
    steps/chart_steps.cc steps/expectation_steps.cc steps/fault_steps.cc steps/job_steps.cc
    steps/node_steps.cc steps/object_steps.cc steps/role_steps.cc steps/steps.cc steps/wait_steps.cc
    finding_history.cc metric_counter.cc replayed_jobs.cc setting_override.cc size_limit.cc
    timing_fields.cc
  USES controller_metrics reports sim_faults sim_findings sim_match sim_workload sim_world
  TESTS check_audit_test.cc check_test.cc
    credentials_test.cc file_forms_test.cc finding_filter_test.cc
    ignored_values_test.cc job_waits_test.cc metric_counter_test.cc model_notes_test.cc
    replayed_jobs_test.cc shipped_test.cc size_limit_test.cc
    step_context_test.cc steps/chart_steps_test.cc steps/steps_test.cc
  TEST_USES core_net_real)

if(ARCSIM_TESTS)
  add_test(NAME written_scenarios
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/written_scenarios_test $<TARGET_FILE:arcsim>)
endif()
