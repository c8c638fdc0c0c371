name: dind mode copies the runner's tools without listing them
description: >
  An init container copies thousands of files for the Docker daemon. Older charts have it log
  every one.
tags: ["trait:chartQuietExternalsCopy"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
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
      all: {spec: {initContainers: [{name: init-dind-externals, args: [-r, -v]}]}}
      within: 5m
  - only: after
    expect:
      objects: {kind: Pod, namespace: arc-runners}
      all: {spec: {initContainers: [{name: init-dind-externals, args: {$not: [-v]}}]}}
      within: 5m
