name: A runner that exits 7 takes its scale set down
description: >
  Exit code 7 says that GitHub no longer accepts the runner's version. It was a failure like any
  other; from 0.14.0 it marks the scale set Outdated.
tags: ["trait:outdatedRunners"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: crash, exitCode: 7}
  - only: before
    expect: {objects: {kind: EphemeralRunner, status: {failures: {$exists: true}}}, within: 1m}
  - only: after
    expect: {objects: {kind: AutoscalingRunnerSet, status: {phase: Outdated}}, within: 1m}
  - {only: after, expect: {scaleSets: {}, count: 0, within: 5m}}
