name: The chart sets the rate limits of the controller's Kubernetes client
description: >
  Older charts ignore both values.
tags: ["trait:chartClientRateLimits"]
format: 2
variants:
  before: {arc: 0.9.3}
  after: {arc: 0.10.0}
steps:
  - install:
      chart: controller
      values:
        flags: {k8sClientRateLimiterQPS: 40, k8sClientRateLimiterBurst: 60}
  - only: before
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {containers: [{args: {$not: [{$contains: --k8s-client}]}}]}}}}
  - only: after
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all:
        spec:
          template:
            spec:
              containers:
                - args:
                    - --k8s-client-rate-limiter-qps=40
                    - --k8s-client-rate-limiter-burst=60
