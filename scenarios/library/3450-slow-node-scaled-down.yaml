name: A runner that waits for a node is scaled down under its job
description: >
  GitHub ends a poll after 50 s if it has no news. The listener of 0.9.1 takes that to mean that
  there are no jobs, so a runner that is slower than that to start is deleted, and no other is made.
links:
  - https://github.com/actions/actions-runner-controller/issues/3450
  - https://github.com/actions/actions-runner-controller/issues/3516
  - https://github.com/actions/actions-runner-controller/issues/3581
  - https://github.com/actions/actions-runner-controller/issues/3816
tags: [library, "trait:emptyPollMeansNoJobs", "symptom:no-runner"]
format: 2
timings: {imagePull: 90s}
variants:
  before: {arc: 0.9.1}
  after: {arc: 0.9.2}
steps:
  - install:
      chart: controller
      values:
        metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: before
    expect:
      jobs: {result: succeeded}
      within: 11m
      knownFailure: 0.9.1 takes an empty poll for no jobs
  - name: The fix
    only: after
    expect: {jobs: {result: succeeded}, within: 11m}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: empty-poll-scaled-down}}
  - name: The listener's gauge does not show it
    only: before
    expect: {metrics: {name: gha_desired_runners, value: 1}}
