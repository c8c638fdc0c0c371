name: kubernetes-novolume gives runners container hooks
description: >
  Older charts say nothing about a mode that they do not know, and make plain runners.
tags: ["trait:chartNovolumeMode"]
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
        minRunners: 1
        containerMode: {type: kubernetes-novolume}
  - only: before
    expect:
      objects: {kind: Pod, namespace: arc-runners}
      all: {spec: {serviceAccountName: linux-gha-rs-no-permission}}
      within: 5m
  - only: after
    expect:
      objects: {kind: Pod, namespace: arc-runners}
      all: {spec: {serviceAccountName: linux-gha-rs-kube-mode, containers: [{env: [{name: ACTIONS_RUNNER_IMAGE}]}]}}
      within: 5m
