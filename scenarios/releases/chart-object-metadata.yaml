name: The scale-set chart's own objects take labels and annotations
description: >
  `labels` and `annotations` go on everything that the chart makes, and `resourceMeta` on one
  object at a time. Older charts ignore all three.
tags: ["trait:chartObjectMetadata"]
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
        labels: {team: build}
        resourceMeta: {managerRole: {annotations: {example.com/reviewed: "yes"}}}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {metadata: {labels: {team: {$exists: false}}}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {metadata: {labels: {team: build}}}
  - only: before
    expect:
      objects: {kind: Role, name: linux-gha-rs-manager}
      all: {metadata: {annotations: {example.com/reviewed: {$exists: false}}}}
  - only: after
    expect:
      objects: {kind: Role, name: linux-gha-rs-manager}
      all: {metadata: {annotations: {example.com/reviewed: "yes"}}}
