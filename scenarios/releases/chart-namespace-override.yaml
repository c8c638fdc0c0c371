name: namespaceOverride moves a chart's objects
description: >
  Older charts ignore the value, and use the namespace of the Helm release.
tags: ["trait:chartNamespaceOverride"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - apply: {apiVersion: v1, kind: Namespace, metadata: {name: ci}}
  - install: {chart: controller, values: {namespaceOverride: ci}}
  - install: {chart: scale-set, name: linux, values: {namespaceOverride: ci}}
  - only: before
    expect:
      objects: {kind: Deployment}
      all: {metadata: {namespace: arc-systems}}
  - only: after
    expect:
      objects: {kind: Deployment}
      all: {metadata: {namespace: ci}}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {metadata: {namespace: arc-runners}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {metadata: {namespace: ci}}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
