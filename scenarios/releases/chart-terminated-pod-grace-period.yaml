name: flags.terminatedRunnerPodGracePeriodSeconds reaches the controller
description: >
  Older charts ignore the value.
tags: ["trait:chartTerminatedPodGracePeriod"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install:
      chart: controller
      values:
        flags: {terminatedRunnerPodGracePeriodSeconds: 5}
  - only: before
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {containers: [{args: {$not: [{$contains: --terminated}]}}]}}}}
  - only: after
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {containers: [{args: [--terminated-runner-pod-grace-period-seconds=5]}]}}}}
