name: Each image pull secret reaches the listener under its own name
description: >
  Older charts join the names with commas, and the controller takes the result for one name.
tags: ["trait:chartFlagPerPullSecret"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install:
      chart: controller
      values:
        imagePullSecrets: [{name: first}, {name: second}]
  - install: {chart: scale-set, name: linux}
  - only: before
    expect:
      objects: {kind: AutoscalingListener}
      all: {spec: {imagePullSecrets: [{name: "first,second"}]}}
      within: 5m
  - only: after
    expect:
      objects: {kind: AutoscalingListener}
      all: {spec: {imagePullSecrets: [{name: first}, {name: second}]}}
      within: 5m
