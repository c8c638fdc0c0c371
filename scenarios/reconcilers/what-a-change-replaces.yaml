name: A new limit replaces the listener, and a new template the runner set too
description: >
  The listener's hash covers the whole spec, and the runner set's only what its runners are made
  from.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - expect: {objects: {kind: AutoscalingListener}, save: {listener: metadata.uid}}
  - expect: {objects: {kind: EphemeralRunnerSet}, save: {runnerSet: metadata.uid}}
  - upgrade: {name: linux, values: {maxRunners: 7}}
  - expect:
      objects: {kind: AutoscalingListener, metadata: {uid: {$not: {$saved: listener}}}}
      all: {spec: {minRunners: 1, maxRunners: 7}}
      within: 1m
  - expect:
      objects: {kind: EphemeralRunnerSet}
      all: {metadata: {uid: {$saved: runnerSet}}}
      for: 2m
  - upgrade: {name: linux, values: {template: {spec: {hostname: changed}}}}
  - expect:
      objects: {kind: EphemeralRunnerSet}
      count: 1
      all: {metadata: {uid: {$not: {$saved: runnerSet}}}}
      within: 2m
  - expect: {objects: {kind: Pod, spec: {hostname: changed}}, within: 5m}
  - expect:
      objects: {kind: AutoscalingRunnerSet, status: {phase: Running, currentRunners: 1}}
      within: 1m
