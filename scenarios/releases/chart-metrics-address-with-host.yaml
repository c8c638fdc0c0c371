name: The controller's metrics address may name a host
description: >
  Older charts make the container's port by taking the colon out of the address, so only the
  form `:8080` installs.
tags: ["trait:chartMetricsAddressWithHost"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - only: before
    install: &with-host
      chart: controller
      values:
        metrics: {controllerManagerAddr: "0.0.0.0:8080", listenerAddr: ":8080", listenerEndpoint: /metrics}
    error: {message: {$contains: containerPort}}
  - {only: after, install: *with-host}
  - only: after
    expect:
      objects: {kind: Pod, namespace: arc-systems}
      all: {spec: {containers: [{ports: [{name: metrics, containerPort: 8080}]}]}}
      within: 1m
