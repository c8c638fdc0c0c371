name: A label may be an unquoted number or boolean
description: >
  Older charts pass it on as it is, and the API server refuses the scale set.
tags: ["trait:chartMetadataAsStrings"]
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
        template: {metadata: {labels: {spot: true, cost-centre: 12345678}}}
    error: {code: 422, message: {$contains: must be of type string}}
  - only: after
    install: *scale-set
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {template: {metadata: {labels: {spot: "true", cost-centre: "12345678"}}}}}
