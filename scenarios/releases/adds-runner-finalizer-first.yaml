name: A runner that is deleted between its two finalizers goes
description: >
  Teardown does nothing for a runner that lacks the main finalizer. Before 0.9.3 that one is added
  second, so the first can be left on for ever.
tags: ["trait:addsRunnerFinalizerFirst"]
format: 2
variants:
  before: {arc: 0.9.2}
  after: {arc: 0.9.3}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {requests: {verb: patch, resource: ephemeralrunners}, skip: 1, delay: 10s, times: 1}
  - jobs: {runsOn: linux}
  - expect:
      objects: {kind: EphemeralRunner, metadata: {finalizers: {$exists: true}}}
      save: {first: metadata.uid}
      within: 1m
  - delete: {objects: &first {kind: EphemeralRunner, metadata: {uid: {$saved: first}}}}
  - {only: before, expect: {objects: *first, for: 10m}}
  - {only: after, expect: {objects: *first, count: 0, within: 1m}}
