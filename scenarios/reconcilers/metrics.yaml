name: The controller counts runners and listeners
description: >
  With metrics on, it publishes gauges for each scale set, and gives the listener a metrics
  port.
tags: [reconcilers]
format: 2
steps:
  - install:
      chart: controller
      values:
        metrics: {controllerManagerAddr: ":8080", listenerAddr: ":9090", listenerEndpoint: /metrics}
  - install: {chart: scale-set, name: linux, values: {minRunners: 2}}
  - expect:
      metrics:
        name: gha_controller_pending_ephemeral_runners
        labels: {name: linux, namespace: arc-runners, organization: acme}
        value: 2
      within: 5m
  - expect: {metrics: {name: gha_controller_running_ephemeral_runners, value: 2}, within: 5m}
  - expect: {metrics: {name: gha_controller_failed_ephemeral_runners, value: 0}}
  - expect:
      metrics: {name: gha_controller_running_listeners, labels: {namespace: arc-systems}, value: 1}
  - expect:
      objects: {kind: Pod, spec: {containers: [{name: listener, ports: [{containerPort: 9090}]}]}}
  - uninstall: {name: linux}
  - expect: {metrics: {name: gha_controller_running_listeners, value: 0}, within: 5m}
