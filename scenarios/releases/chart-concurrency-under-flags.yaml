name: flags.runnerMaxConcurrentReconciles reaches the controller
description: >
  Chart 0.10.0 documents this value under `flags` but looks for it at the top level, so setting
  it does nothing.
tags: ["trait:chartConcurrencyUnderFlags"]
format: 2
variants:
  before: {arc: 0.10.0}
  after: {arc: 0.10.1}
steps:
  - install:
      chart: controller
      values:
        flags: {runnerMaxConcurrentReconciles: 8}
  - only: before
    expect:
      objects: {kind: Pod, namespace: arc-systems}
      all: {spec: {containers: [{args: {$not: [--runner-max-concurrent-reconciles=8]}}]}}
      within: 1m
  - only: after
    expect:
      objects: {kind: Pod, namespace: arc-systems}
      all: {spec: {containers: [{args: [--runner-max-concurrent-reconciles=8]}]}}
      within: 1m
