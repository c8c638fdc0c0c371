name: Runners keep their component label when its prefix is excluded
description: >
  A runner's labels are its runner set's, with the component changed. Older controllers change
  it only if it is there.
tags: ["trait:alwaysLabelsRunnerComponent"]
format: 2
variants:
  before: {arc: 0.13.0}
  after: {arc: 0.13.1}
steps:
  - install:
      chart: controller
      values: {flags: {excludeLabelPropagationPrefixes: [app.kubernetes.io/]}}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - only: before
    expect:
      objects: &labelled {kind: EphemeralRunner, labels: {app.kubernetes.io/component: runner}}
      count: 0
  - {only: after, expect: {objects: *labelled}}
