name: The chart refuses an invalid annotation
description: >
  Older charts install it, since the API server does not check the metadata within a scale set's
  spec.
tags: ["trait:chartValidatesMetadata"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - only: before
    install: &scale-set
      chart: scale-set
      name: linux
      values:
        listenerTemplate:
          metadata: {annotations: {example.com/team/name: build}}
          spec: {containers: [{name: listener}]}
  - only: after
    install: *scale-set
    error: {message: {$contains: ".Values.listenerTemplate.metadata.annotations: invalid annotation key"}}
  - {only: before, expect: {objects: {kind: AutoscalingRunnerSet}, count: 1}}
  - {only: after, expect: {objects: {kind: AutoscalingRunnerSet}, count: 0}}
