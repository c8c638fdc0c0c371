name: A runner whose pod is refused fails, and holds its slot
description: >
  The API server refuses the pod, so the runner becomes Failed and is removed at GitHub. It
  still counts towards the total, so no other is made until it is deleted.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {maxRunners: 1, template: {spec: {hostname: Not_Valid}}}
  - jobs: {runsOn: linux}
  - expect:
      objects:
        kind: EphemeralRunner
        status:
          phase: Failed
          reason: InvalidPod
          message: {$regex: "^Failed to create the pod: .*spec.hostname"}
      within: 5m
  - expect: {runners: {}, count: 0, within: 1m}
  - expect: {objects: {kind: Secret, name: {$contains: -runner-}}, count: 0, within: 1m}
  - expect:
      objects: {kind: EphemeralRunnerSet, status: {currentReplicas: 1, failedEphemeralRunners: 1}}
      within: 1m
  - expect: {requests: {verb: create, resource: ephemeralrunners}, count: 1, for: 30m}
  - uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m}
