name: Labels alone on ephemeralRunner make the controller panic for ever
description: >
  To make a runner, ARC 0.14 copies the user's annotations and writes its own into the copy. With
  `resourceMeta.ephemeralRunner.labels` and no annotations, the copy is a nil map, and writing to it
  panics. The controller recovers and tries again without end, so it looks healthy while no runner
  is ever made. Any annotation avoids it. 0.15.0 has the fix.
links: [https://github.com/actions/actions-runner-controller/pull/4400]
format: 2
variants:
  first-release: {arc: 0.14.0}
  last-release: {arc: 0.14.2}
  with-an-annotation:
    arc: 0.14.2
    set: {linux.resourceMeta.ephemeralRunner.annotations: {unused: "true"}}
  fixed: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {resourceMeta: {ephemeralRunner: {labels: {team: build}}}}
  - jobs: {runsOn: linux}
  - expect: {objects: {kind: EphemeralRunnerSet, spec: {replicas: 1}}, within: 5m}

  - name: The symptom
    only: &broken [first-release, last-release]
    expect: {objects: {kind: EphemeralRunner}, count: 0, for: 6h}
  - name: Hours later
    only: *broken
    wait: 1h
  - name: The cause
    only: *broken
    expect:
      logs: {level: error, message: {$contains: assignment to entry in nil map}}
      since: Hours later
  - only: *broken
    expect:
      objects: {kind: Pod, labels: {app.kubernetes.io/component: controller-manager}}
      all: {status: {containerStatuses: [{ready: true, restartCount: 0}]}}
  - only: *broken
    expect:
      findings: {id: panic, message: {$regex: 'EphemeralRunnerSet.*nil map'}}
  - only: *broken
    expect:
      findings: {id: job-waiting, message: {$regex: 'nil map'}}

  - name: The remedy
    only: &working [with-an-annotation, fixed]
    expect: {objects: {kind: EphemeralRunner, labels: {team: build}}, within: 5m}
  - only: *working
    expect: {jobs: {result: succeeded}, within: 10m}
