name: The Docker daemon runs as a sidecar
description: >
  As a restartable init container, it starts before the runner and ends with it. Before, it was
  an ordinary container.
tags: ["trait:chartDindSidecar"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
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
      all: {spec: {containers: [{name: dind}]}}
      within: 5m
  - only: after
    expect:
      objects: {kind: Pod, namespace: arc-runners}
      all: {spec: {initContainers: [{name: dind, restartPolicy: Always}], containers: {$not: [{name: dind}]}}}
      within: 5m
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
