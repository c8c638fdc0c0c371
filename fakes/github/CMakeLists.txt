arcsim_library(fakes_github
  SOURCES parameters.cc runner.cc runner_protocol.cc service.cc
    api/agent_api.cc api/call.cc api/gate.cc api/legacy_api.cc api/queue_api.cc api/routes.cc
    api/runner_api.cc api/scale_set_api.cc api/sign_in.cc
    runner/container_hook.cc runner/job_execution.cc runner/network_settings.cc
    runner/workflow_pod.cc
    state/job.cc state/jobs.cc state/matcher.cc state/message_queue.cc state/runners.cc
    state/scale_sets.cc state/scope.cc state/session.cc state/tokens.cc
  USES core_client core_net
  TESTS parameters_test.cc runner/workflow_pod_test.cc)
