name: A poll that is never answered is tried again after two minutes
description: >
  No job is taken until then. It used to be five.
tags: ["trait:shortPollTimeout"]
format: 2
github: {sessionTimeout: 10m}
variants:
  before: {arc: 0.15.0}
  after: {arc: 0.15.1}
steps:
  - install: {chart: controller}
  - fault: {calls: {operation: poll}, hang: true, times: 1}
  - install: {chart: scale-set, name: linux}
  - expect: {calls: {operation: poll, code: 0}, within: 5m}
  - jobs: {runsOn: linux}
  - {only: before, expect: {objects: &runner {kind: EphemeralRunner}, count: 0, for: 4m50s}}
  - {only: after, expect: {objects: *runner, count: 0, for: 1m50s}}
  - expect: {objects: *runner, within: 30s}
