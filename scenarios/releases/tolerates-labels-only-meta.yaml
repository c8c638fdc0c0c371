name: resourceMeta with labels alone need not panic
description: >
  ARC writes its own annotations into a copy of the user's, and panics if the user gave none.
  The panic is recovered and retried for ever, so no runner is made. 0.15.0 has the fix.
tags: ["trait:toleratesLabelsOnlyMeta"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {resourceMeta: {ephemeralRunner: {labels: {example.com/team: ci}}}}
  - jobs: {runsOn: linux}
  - only: before
    expect: {logs: {message: {$contains: assignment to entry in nil map}}, within: 5m}
  - {only: before, expect: {objects: {kind: EphemeralRunner}, count: 0, for: 10m}}
  - only: after
    expect: {objects: {kind: EphemeralRunner, labels: {example.com/team: ci}}, within: 5m}
