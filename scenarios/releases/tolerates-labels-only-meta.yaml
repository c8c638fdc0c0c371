name: resourceMeta with labels alone need not panic
description: >
  ARC writes its own annotations into a copy of the user's, and panics if the user gave none.
  The panic is recovered and retried for ever, so no runner is made. No release has the fix.
tags: ["trait:toleratesLabelsOnlyMeta"]
format: 2
variants:
  released: {}
  fixed: {traits: {toleratesLabelsOnlyMeta: true}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {resourceMeta: {ephemeralRunner: {labels: {example.com/team: ci}}}}
  - jobs: {runsOn: linux}
  - only: released
    expect: {logs: {message: {$contains: assignment to entry in nil map}}, within: 5m}
  - {only: released, expect: {objects: {kind: EphemeralRunner}, count: 0, for: 10m}}
  - only: fixed
    expect: {objects: {kind: EphemeralRunner, labels: {example.com/team: ci}}, within: 5m}
