name: A scale set can have labels beside its name
description: >
  From 0.14.0 scaleSetLabels are registered with GitHub, so a job may ask for one of them.
tags: ["trait:registersExtraLabels"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {scaleSetLabels: [gpu, linux, gpu]}}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - jobs: {runsOn: gpu}
  - {only: before, expect: {jobs: {state: queued}, for: 10m}}
  - {only: after, expect: {jobs: {result: succeeded}, within: 10m}}
