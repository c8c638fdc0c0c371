name: Rate-limited registrations keep finished pods from being deleted
description: >
  Each worker sleeps through GitHub's Retry-After, so none is left for the runners that have
  finished. From 0.15.1 the runner waits in the queue instead.
links: [https://github.com/actions/actions-runner-controller/issues/4699]
tags: [library, "symptom:slow"]
format: 2
variants:
  before: {arc: 0.15.0}
  after: {arc: 0.15.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, count: 3}
  - expect: {jobs: {state: running}, count: 3, within: 5m}
  - fault: {calls: {operation: jitConfig}, code: 429, retryAfter: 2m}
  - jobs: {runsOn: linux, count: 8}
  - expect: {jobs: {result: succeeded}, count: 3, within: 2m}

  - name: The symptom
    only: before
    expect:
      objects: {kind: Pod, namespace: arc-runners}
      count: 0
      within: 30s
      knownFailure: the client retries within the reconcile
  - name: The fix
    only: after
    expect: {objects: {kind: Pod, namespace: arc-runners}, count: 0, within: 30s}
