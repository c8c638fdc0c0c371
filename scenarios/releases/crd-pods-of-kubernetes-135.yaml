name: A template keeps the fields of Kubernetes 1.35
description: >
  The CRDs know `workloadRef`, which older ones prune.
tags: ["trait:crdPodsOfKubernetes135"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {workloadRef: {name: builds, podGroup: runners}}}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {template: {spec: {workloadRef: {$exists: false}}}}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {template: {spec: {workloadRef: {name: builds}}}}}
