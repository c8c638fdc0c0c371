name: 0.14's CRDs under a 0.15 controller keep it busy, and idle runners on the old template
description: >
  Helm leaves CRDs as they were first installed. The old ones prune the scale set's
  observedGeneration, so its phase alternates without end. They prune the runner set's revision, so
  a new template never replaces idle runners, and they refuse that set's status for lack of
  currentReplicas. Jobs still run.
tags: [pitfalls]
format: 2
arc: 0.15.1
steps:
  - install: {chart: controller, version: 0.14.2}
  - upgrade: {name: arc, version: 0.15.1}
  - wait: 2m
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}

  - name: changed
    upgrade: {name: linux, values: {template: {spec: {terminationGracePeriodSeconds: 77}}}}
  - name: The symptoms
    expect: {objects: {kind: Pod, spec: {terminationGracePeriodSeconds: 77}}, count: 0, for: 20s}
  - expect: {requests: {resource: autoscalingrunnersets, subresource: status}, since: changed, count: {$gt: 300}}
  - expect: {requests: {resource: ephemeralrunnersets, code: 422, message: {$contains: currentReplicas}}}
  - name: The cause
    expect: {findings: {id: pruned-field, remedy: apply-crd-with-field, message: {$contains: status.observedGeneration}}}
  - expect: {findings: {id: pruned-field, message: {$contains: spec.actionableRevision}}}

  - jobs: {runsOn: linux, duration: 5s}
  - expect: {jobs: {result: succeeded}, within: 1m}
