name: The eventual strategy drains the old runner set before making a new one
description: >
  The old runner set is scaled to zero, which removes its idle runner, and nothing replaces it
  until its job has ended.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller, values: {flags: {updateStrategy: eventual}}}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - jobs: {runsOn: linux, duration: 10m}
  - expect: {jobs: {state: running}, within: 5m}
  - expect: {runners: {online: true}, count: 2, within: 1m}
  - upgrade: {name: linux, values: {template: {spec: {hostname: changed}}}}
  - expect: {objects: {kind: EphemeralRunner}, count: 1, within: 2m, for: 5m}
  - expect:
      objects: {kind: EphemeralRunnerSet}
      count: 1
      all: {spec: {replicas: {$exists: false}}}
  - expect: {objects: {kind: AutoscalingListener}, count: 0}
  - expect: {objects: {kind: Pod, spec: {hostname: changed}}, within: 10m}
  - expect: {jobs: {result: succeeded}}
