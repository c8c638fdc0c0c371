name: A runner is ready only while its pod is
description: >
  This pod runs, but a readiness gate keeps it from being Ready. Up to 0.10.1 its runner is
  ready all the same.
tags: ["trait:readyFollowsPod"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        template: {spec: {readinessGates: [{conditionType: example.com/gate}]}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - {only: before, expect: {objects: &ready {kind: EphemeralRunner, status: {ready: true}}}}
  - {only: after, expect: {objects: *ready, count: 0}}
