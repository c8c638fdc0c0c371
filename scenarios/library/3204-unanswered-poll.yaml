name: A poll that is never answered is tried again after five minutes
description: >
  The listener learns of jobs by a long poll, which GitHub answers within a minute. Early listeners
  would wait for ever on a connection that had silently died, and looked healthy meanwhile. Releases
  up to 0.15.0 give up after five minutes and poll again, in the same process. This guards that.
links: [https://github.com/actions/actions-runner-controller/issues/3204]
tags: [library, "symptom:no-runner", guard]
format: 2
github: {sessionTimeout: 10m}
variants:
  oldest: {arc: 0.9.0}
  default: {}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {calls: {operation: poll}, within: 5m}
  - fault: {calls: {operation: poll}, hang: true, times: 1}
  - expect: {calls: {operation: poll, code: 0}, within: 2m}
  - jobs: {runsOn: linux}

  - name: The listener hears nothing
    expect: {objects: {kind: EphemeralRunner}, count: 0, for: 4m59s}
  - name: It polls again
    expect: {objects: {kind: EphemeralRunner}, within: 15s}
  - expect: {jobs: {result: succeeded}, within: 3m}
  - expect: {calls: {operation: openSession}, count: 1}
  - expect: {findings: {}, count: 0}
