name: The chart sets the workers of each reconciler
description: >
  Older charts can set only the number of workers for runners, under another name.
tags: ["trait:chartConcurrencyPerReconciler"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install:
      chart: controller
      values:
        flags: {ephemeralRunnerSetMaxConcurrentReconciles: 6}
  - only: before
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {containers: [{args: {$not: [{$contains: runner-set-max}]}}]}}}}
  - only: after
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all:
        spec:
          template:
            spec:
              containers:
                - args:
                    - --autoscaling-runner-set-max-concurrent-reconciles=2
                    - --autoscaling-listener-max-concurrent-reconciles=2
                    - --ephemeral-runner-set-max-concurrent-reconciles=6
                    - --ephemeral-runner-max-concurrent-reconciles=4
