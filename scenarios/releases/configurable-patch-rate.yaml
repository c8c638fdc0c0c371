name: listenerConfig sets how fast the listener patches
description: >
  Each job that starts costs the listener one patch. Here it is held to one a second.
tags: ["trait:configurablePatchRate"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 10, maxRunners: 10, listenerConfig: {scaler: {qps: 1, burst: 1}}}}
  - expect: {runners: {online: true}, count: 10, within: 5m}
  - jobs: {runsOn: linux, count: 10}
  - expect: {jobs: {state: running}, count: 10, within: 10s}
  - wait: 3s
  - {only: before, expect: {objects: &busy {kind: EphemeralRunner, status: {jobId: {$exists: true}}}, count: 10}}
  - {only: after, expect: {objects: *busy, count: {$lt: 8}}}
  - expect: {objects: *busy, count: 10, within: 20s}
