name: A passing 403 on a pod leaves a Failed runner in its slot
description: >
  Only a refusal by a quota is tried again. Any other, as from a policy that is down for a moment,
  fails the runner for good, and it still counts towards maxRunners. The reports are known only from
  summaries.
links:
  - https://github.com/actions/actions-runner-controller/issues/4712
  - https://github.com/actions/actions-runner-controller/issues/4718
tags: [library, "symptom:stuck-runner"]
format: 2
arc: 0.15.1
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 1}}
  - fault: {requests: {verb: create, resource: pods, namespace: arc-runners}, code: 403, times: 1}
  - jobs: {runsOn: linux}

  - name: The symptom
    expect:
      jobs: {result: succeeded}
      within: 15m
      knownFailure: no release replaces a Failed runner
  - name: The cause
    expect: {findings: {id: job-waiting, causes: [runner-holds-slot, runner-failed]}}

  - {name: The remedy, delete: {objects: {kind: EphemeralRunner}}}
  - expect: {jobs: {result: succeeded}, within: 5m}
