name: An idle runner whose pod is moved too often is given up
description: >
  The controller counts each pod that is deleted from outside, as by Karpenter, as a failure to start,
  however long it had run. After six, the runner is Failed and keeps its place.
links: [https://github.com/actions/actions-runner-controller/issues/4102]
tags: [library, "symptom:stuck-runner"]
format: 2
variants:
  before: {arc: 0.11.0}
  later: {arc: 0.12.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1, maxRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - &move {delete: {objects: {kind: Pod, namespace: arc-runners}}}
  - &settle {wait: 2m}
  - *move
  - *settle
  - *move
  - *settle
  - *move
  - *settle
  - *move
  - *settle
  - *move
  - *settle
  - jobs: {runsOn: linux}

  - name: The symptom
    only: before
    expect: {objects: {kind: EphemeralRunner, status: {phase: Failed}}, for: 11m}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: runner-retries-exhausted}}
  - {name: The remedy, only: before, delete: {objects: {kind: EphemeralRunner}}}

  - expect: {jobs: {result: succeeded}, within: 5m}
