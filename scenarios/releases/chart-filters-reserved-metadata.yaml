name: The chart drops labels that are ARC's own
description: >
  Older charts pass on a label under `actions.github.com/`, which the controller then copies to
  everything that it makes.
tags: ["trait:chartFiltersReservedMetadata"]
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
        labels: {actions.github.com/enterprise: other, team: build}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {metadata: {labels: {team: build, actions.github.com/enterprise: other}}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {metadata: {labels: {team: build, actions.github.com/enterprise: {$exists: false}}}}
