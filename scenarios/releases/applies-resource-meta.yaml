name: resourceMeta reaches the objects that the controller makes
description: >
  Before 0.14.0 resourceMeta applied only to the chart's own objects.
tags: ["trait:appliesResourceMeta"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {resourceMeta: {listenerServiceAccount: {annotations: {example.com/team: ci}}}}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - only: before
    expect:
      objects: &annotated {kind: ServiceAccount, metadata: {annotations: {example.com/team: ci}}}
      count: 0
  - {only: after, expect: {objects: *annotated, count: 1}}
