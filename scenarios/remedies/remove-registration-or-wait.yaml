name: GitHub drops a runner whose removal was lost after a day
description: >
  A day is shortened to an hour here.
tags: [remedies]
format: 2
arc: 0.15.1
github: {offlineRunnerTimeout: 1h}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {requests: {verb: patch, resource: ephemeralrunners, subresource: ""}, killCaller: true, times: 1}
  - fault: {requests: {verb: create, resource: pods, namespace: arc-runners}, code: 403, times: 1}
  - jobs: {runsOn: linux}
  - expect: {objects: {kind: EphemeralRunner, status: {phase: Failed}}, within: 5m}
  - cancel: {jobs: {}}
  - delete: {objects: {kind: EphemeralRunner}}
  - expect:
      findings: {id: leaked-registration, causes: background-removal-dropped, remedy: remove-registration-or-wait}
      within: 15m

  - name: The remedy
    wait: 1h

  - name: The result
    expect: {findings: {}, count: 0}
