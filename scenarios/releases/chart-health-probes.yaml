name: flags.healthProbeBindAddress gives the controller probes
description: >
  Older charts ignore the value, so a controller that has hung is never restarted.
tags: ["trait:chartHealthProbes"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - install:
      chart: controller
      values:
        flags: {healthProbeBindAddress: ":8081"}
  - only: before
    expect:
      objects: {kind: Pod, namespace: arc-systems}
      all: {spec: {containers: [{livenessProbe: {$exists: false}}]}}
      within: 1m
  - only: after
    expect:
      objects: {kind: Pod, namespace: arc-systems}
      all: {spec: {containers: [{livenessProbe: {httpGet: {path: /healthz, port: 8081}}}]}}
      within: 1m
