name: kubernetes-novolume writes empty lists, not nulls
description: >
  Older charts render `volumes:` and `volumeMounts:` with no value, which the API server drops.
tags: ["trait:chartNovolumeEmptyLists"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode: {type: kubernetes-novolume}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {template: {spec: {volumes: {$exists: false}}}}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {template: {spec: {volumes: {$exists: true}}}}}
