name: An eviction responder's priority must be in range
description: >
  This is the only difference between the CRDs of 0.15.0 and 0.15.1.
tags: ["trait:crdLimitsEvictionResponders"]
format: 2
variants:
  before: {arc: 0.15.0}
  after: {arc: 0.15.1}
steps:
  - install: {chart: controller}
  - only: before
    install: &scale-set
      chart: scale-set
      name: linux
      values:
        template: {spec: {evictionResponders: [{name: example.com/drain, priority: 100001}]}}
  - only: after
    install: *scale-set
    error: {code: 422, message: {$contains: less than or equal to 100000}}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {template: {spec: {evictionResponders: [{priority: 100001}]}}}}
