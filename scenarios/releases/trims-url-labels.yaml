name: A repository named .github can have a scale set
description: >
  The repository's name becomes a label, and a label cannot start with a dot. Until it was
  trimmed, the API server refused the patch that records the scale set's id.
tags: ["trait:trimsUrlLabels"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {githubConfigUrl: "https://github.com/acme/.github"}
  - only: before
    expect: {requests: {verb: patch, resource: autoscalingrunnersets, code: 422}, within: 5m}
  - only: after
    expect:
      objects: {kind: EphemeralRunnerSet, labels: {actions.github.com/repository: github}}
      within: 5m
