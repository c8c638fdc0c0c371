name: The controller writes the scale set's name into its spec
description: >
  A GitOps tool that compares the whole spec sees this as drift.
tags: ["trait:writesScaleSetName"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - {only: before, expect: {objects: &named {kind: AutoscalingRunnerSet, spec: {runnerScaleSetName: linux}}, count: 0}}
  - {only: after, expect: {objects: *named}}
