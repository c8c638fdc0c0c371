name: An event replaces a key's timer
description: >
  A deleted runner with a job is tried again after 30 s. An event 10 s in causes a try of its
  own. The old queue then still fires the first timer, at 30 s; the priority queue only the new
  one, at 40 s.
tags: ["trait:priorityQueue"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 10m}
  - expect: {jobs: {state: running}, within: 5m}
  - wait: 30s
  - delete: {objects: {kind: EphemeralRunner}}
  - wait: 10s
  - patch:
      objects: {kind: EphemeralRunner, metadata: {deletionTimestamp: {$exists: true}}}
      merge: {metadata: {annotations: {example.com/poke: "1"}}}
  - wait: 25s
  - {only: before, expect: {calls: {operation: removeRunner}, count: 3}}
  - {only: after, expect: {calls: {operation: removeRunner}, count: 2}}
