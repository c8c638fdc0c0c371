name: The listener puts the runner set right after each poll
description: >
  0.9.0 patches only when its own target changes, so a number that someone else wrote stays.
tags: ["trait:patchesAfterEveryPoll"]
format: 2
variants:
  before: {arc: 0.9.0}
  after: {arc: 0.9.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - patch: {objects: {kind: EphemeralRunnerSet}, merge: {spec: {replicas: 3}}}
  - {only: before, expect: {objects: {kind: EphemeralRunnerSet, spec: {replicas: 3}}, for: 5m}}
  - {only: after, expect: {objects: {kind: EphemeralRunnerSet, spec: {replicas: 1}}, within: 1m}}
