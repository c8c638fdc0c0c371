name: The Docker daemon gets two minutes to start
description: >
  Chart 0.12.0 indents the startup probe's timings under `exec`, where the CRD prunes them. The
  probe is left with Kubernetes' default of three tries.
links: [https://github.com/actions/actions-runner-controller/issues/4125]
tags: ["trait:chartMisplacedDindProbeTimings"]
format: 2
variants:
  before: {arc: 0.12.0}
  after: {arc: 0.12.1}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        containerMode: {type: dind}
  - only: before
    expect:
      objects: {kind: Pod, namespace: arc-runners}
      all: {spec: {initContainers: [{name: dind, startupProbe: {failureThreshold: 3}}]}}
      within: 5m
  - only: after
    expect:
      objects: {kind: Pod, namespace: arc-runners}
      all: {spec: {initContainers: [{name: dind, startupProbe: {failureThreshold: 24}}]}}
      within: 5m
