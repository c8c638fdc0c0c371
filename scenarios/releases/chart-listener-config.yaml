name: The chart sets the rate limits of the listener's Kubernetes client
description: >
  `listenerConfig` is the one value that has a schema, so a mistake in it is refused. Older charts
  ignore it.
tags: ["trait:chartListenerConfig"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        listenerConfig: {scaler: {qps: 20}}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {listenerConfig: {$exists: false}}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {listenerConfig: {scaler: {qps: 20, burst: 100}}}}
  - only: after
    upgrade: {name: linux, values: {listenerConfig: {scaler: {qps: 0}}}}
    error: {message: {$contains: "'/listenerConfig/scaler/qps': minimum: got 0, want 1"}}
