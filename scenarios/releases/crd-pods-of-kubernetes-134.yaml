name: A template keeps the fields of Kubernetes 1.34
description: >
  Older CRDs silently prune what their version of the Pod type did not have, whatever the
  cluster supports.
tags: ["trait:crdPodsOfKubernetes134"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {hostnameOverride: builder}}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {template: {spec: {hostnameOverride: {$exists: false}}}}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {template: {spec: {hostnameOverride: builder}}}}
