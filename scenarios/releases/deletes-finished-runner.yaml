name: A finished runner is deleted at once
description: >
  A runner that exits 0 used to become Succeeded and wait for its runner set to delete it.
tags: ["trait:deletesFinishedRunner"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - only: after
    always: {objects: &succeeded {kind: EphemeralRunner, status: {phase: Succeeded}}, count: 0}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - {only: before, expect: {objects: *succeeded, within: 1m}}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 5m}
