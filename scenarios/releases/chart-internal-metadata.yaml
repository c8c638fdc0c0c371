name: resourceMeta covers the objects that the controller makes
description: >
  Older charts read only the keys for their own objects, and older CRDs have no fields for the
  rest.
tags: ["trait:chartInternalMetadata"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        resourceMeta: {listenerRole: {annotations: {example.com/team: build}}}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {listenerRoleMetadata: {$exists: false}}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {listenerRoleMetadata: {annotations: {example.com/team: build}}}}
