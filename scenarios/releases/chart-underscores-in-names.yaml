name: A scale set's name may have an underscore
description: >
  GitHub allows it but most Kubernetes names do not, so the chart writes a hyphen in those.
  Older charts fail to install.
tags: ["trait:chartUnderscoresInNames"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - only: before
    install: &underscored {chart: scale-set, name: linux, values: {runnerScaleSetName: linux_x64}}
    error: {code: 422, message: {$contains: RFC 1123}}
  - {only: after, install: *underscored}
  - {only: after, jobs: {runsOn: linux_x64}}
  - only: after
    expect: {objects: {kind: AutoscalingRunnerSet, name: linux-x64}}
  - only: after
    expect: {jobs: {result: succeeded}, within: 10m}
