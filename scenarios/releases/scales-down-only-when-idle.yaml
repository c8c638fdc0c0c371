name: Only patch id 0 removes surplus runners
description: >
  The listener is stopped, so that the scenario can play its part. 0.9.0 removes an idle runner on
  any patch, even one that was about to get a job.
tags: ["trait:scalesDownOnlyWhenIdle"]
format: 2
variants:
  before: {arc: 0.9.0}
  after: {arc: 0.9.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 2}}
  - expect: {runners: {online: true}, count: 2, within: 5m}
  - fault: {pods: {labels: {app.kubernetes.io/component: runner-scale-set-listener}}, do: hang}
  - patch: {objects: {kind: EphemeralRunnerSet}, merge: {spec: {replicas: 1, patchID: 7}}}
  - wait: 30s
  - {only: before, expect: {objects: {kind: EphemeralRunner}, count: 1}}
  - {only: after, expect: {objects: {kind: EphemeralRunner}, count: 2}}
