name: The controller's pods can be spread over zones
description: >
  Chart 0.9.0 ignores `topologySpreadConstraints`.
tags: ["trait:chartTopologySpread"]
format: 2
variants:
  before: {arc: 0.9.0}
  after: {arc: 0.9.1}
steps:
  - install:
      chart: controller
      values:
        topologySpreadConstraints:
          - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway}
  - only: before
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {topologySpreadConstraints: {$exists: false}}}}}
  - only: after
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {topologySpreadConstraints: [{maxSkew: 1}]}}}}
