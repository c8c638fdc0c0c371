name: A slow cache makes a runner set create too many runners
description: >
  Creations in flight are not tracked. A second patch that is seen before the first one's runner
  leads to another runner for the same slot.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {pods: {labels: {app.kubernetes.io/component: runner-scale-set-listener}}, do: hang}
  - wait: 1m
  - fault: {cacheLag: 10s}
  - patch: {objects: &set {kind: EphemeralRunnerSet}, merge: {spec: {replicas: 1, patchID: 4}}}
  - wait: 2s
  - patch: {objects: *set, merge: {spec: {patchID: 5}}}
  - expect: {objects: {kind: EphemeralRunner}, count: 2, within: 15s, for: 5m}
