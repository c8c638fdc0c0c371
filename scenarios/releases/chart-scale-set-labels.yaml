name: scaleSetLabels lets jobs ask for a scale set by other labels
description: >
  With older charts a scale set answers only to its name, and such a job waits for ever.
tags: ["trait:chartScaleSetLabels"]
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
        scaleSetLabels: [gpu]
  - jobs: {runsOn: gpu}
  - only: before
    expect: {jobs: {state: queued}, for: 30m}
  - only: after
    expect: {jobs: {result: succeeded}, within: 10m}
