name: An Outdated scale set comes back when its spec changes
description: >
  A runner that exits 7 has its scale set taken down. It stays down until the spec or the labels
  change.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: crash, exitCode: 7}
  - expect:
      objects: {kind: EphemeralRunner, status: {phase: Outdated, message: Runner is deprecated}}
      within: 1m
  - expect: {objects: {kind: EphemeralRunnerSet, status: {phase: Outdated}}, within: 1m}
  - expect: {scaleSets: {}, count: 0, within: 5m, for: 1h}
  - expect: {objects: {kind: EphemeralRunnerSet}, count: 0}
  - expect: {objects: {kind: AutoscalingListener}, count: 0}
  - patch:
      objects: {kind: AutoscalingRunnerSet}
      merge: {metadata: {labels: {example.com/try: again}}}
  - expect: {objects: {kind: AutoscalingRunnerSet, status: {phase: Running}}, within: 5m}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
