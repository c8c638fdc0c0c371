name: A runner whose pod is never scheduled has no id
description: >
  From 0.15.0 it is registered with GitHub all the same. It can still be scaled down once it is a
  minute old, and its id is then taken from its Secret.
tags: ["trait:recordsRunnerIdWithPod"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {nodeSelector: {pool: absent}}}}}
  - jobs: {runsOn: linux}
  - expect: {objects: {kind: Pod, namespace: arc-runners}, within: 5m}
  - expect: {runners: {}, count: 1}
  - {only: before, expect: {objects: &identified {kind: EphemeralRunner, status: {runnerId: {$gt: 0}}}}}
  - {only: after, expect: {objects: *identified, count: 0, for: 20s}}
  - cancel: {jobs: {}}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 3m}
  - expect: {runners: {}, count: 0, within: 5s}
