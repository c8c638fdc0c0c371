name: The controller's pod gets long enough to shut down
description: >
  The manager gives its reconcilers 30 seconds to finish, but older charts always have the pod
  killed after 10.
tags: ["trait:chartControllerGracePeriod"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - only: after
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {terminationGracePeriodSeconds: 35}}}}
  - upgrade: {name: arc, values: {terminationGracePeriodSeconds: 60}}
  - only: before
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {terminationGracePeriodSeconds: 10}}}}
  - only: after
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {terminationGracePeriodSeconds: 60}}}}
