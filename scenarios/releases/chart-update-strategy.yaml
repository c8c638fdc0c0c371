name: The chart no longer passes flags.updateStrategy
description: >
  The controller has lost the flag, and values that still set it are accepted and do nothing.
tags: ["trait:chartUpdateStrategy"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install:
      chart: controller
      values:
        flags: {updateStrategy: eventual}
  - only: before
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {containers: [{args: [--update-strategy=eventual]}]}}}}
  - only: after
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {containers: [{args: {$not: [{$contains: --update-strategy}]}}]}}}}
