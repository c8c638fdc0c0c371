name: Finished pods stay while GitHub is slow to remove their runners
description: >
  A runner's pod is deleted only after GitHub has been asked to remove the runner, one call at a
  time. From 0.15.0 a runner that exits 0 is not asked about, and others are removed in the
  background.
links: [https://github.com/actions/actions-runner-controller/issues/4632]
tags: [library, "trait:unregistersInBackground", "symptom:slow"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, count: 10}
  - expect: {jobs: {state: running}, count: 10, within: 5m}
  - fault: {calls: {operation: removeRunner}, delay: 30s, optional: true}
  - expect: {jobs: {result: succeeded}, count: 10, within: 2m}

  - name: The symptom
    only: before
    expect:
      objects: {kind: Pod, namespace: arc-runners}
      count: 0
      within: 1m
      knownFailure: teardown waits for GitHub
  - name: The fix
    only: after
    expect: {objects: {kind: Pod, namespace: arc-runners}, count: 0, within: 1m}
