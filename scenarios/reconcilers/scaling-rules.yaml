name: A runner set scales down only when told that nothing is going on
description: >
  The listener is stopped, so that the scenario can play its part. A patch id that has already
  led to a runner is not acted on again, and only patch id 0 removes runners, oldest first.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {pods: {labels: {app.kubernetes.io/component: runner-scale-set-listener}}, do: hang}
  - wait: 1m
  - patch: {objects: &set {kind: EphemeralRunnerSet}, merge: {spec: {replicas: 1, patchID: 4}}}
  - expect: {runners: {online: true}, count: 1, within: 1m}
  - expect: {objects: &runners {kind: EphemeralRunner}, save: {oldest: metadata.uid}}
  - patch: {objects: *set, merge: {spec: {replicas: 3}}}
  - expect: {objects: *runners, count: 1, for: 1m}
  - patch: {objects: *set, merge: {spec: {patchID: 5}}}
  - expect: {runners: {online: true}, count: 3, within: 1m}
  - expect:
      objects: {kind: EphemeralRunner, metadata: {annotations: {actions.github.com/patch-id: "5"}}}
      count: 2
  - expect:
      objects: *set
      all: {status: {currentReplicas: 3, runningEphemeralRunners: 3}}
      within: 5s
  - patch: {objects: *set, merge: {spec: {replicas: 2, patchID: 6}}}
  - expect: {objects: *runners, count: 3, for: 1m}
  - patch: {objects: *set, merge: {spec: {patchID: 0}}}
  - expect:
      objects: {kind: EphemeralRunner, metadata: {uid: {$saved: oldest}}}
      count: 0
      within: 1m
