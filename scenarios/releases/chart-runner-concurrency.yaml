name: The chart has runnerMaxConcurrentReconciles from 0.10.0 to 0.14.2
description: >
  Charts before and after those ignore the value, whether it is at the top level or under `flags`.
tags: ["trait:chartRunnerConcurrency"]
format: 2
variants:
  before: {arc: 0.9.3}
  after: {arc: 0.10.0}
  removed: {arc: 0.15.0}
steps:
  - install:
      chart: controller
      values:
        runnerMaxConcurrentReconciles: 8
        flags: {runnerMaxConcurrentReconciles: 8}
  - only: [before, removed]
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {containers: [{args: {$not: [{$contains: --runner-max}]}}]}}}}
  - only: after
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {containers: [{args: [--runner-max-concurrent-reconciles=8]}]}}}}
