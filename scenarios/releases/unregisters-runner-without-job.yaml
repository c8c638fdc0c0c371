name: A runner that exits 0 without a job is removed from GitHub
description: >
  GitHub removes a runner when its job ends. 0.15.0 assumes that of every clean exit, so each runner
  that exits early leaves a registration behind.
tags: ["trait:unregistersRunnerWithoutJob"]
format: 2
variants:
  before: {arc: 0.15.0}
  after: {arc: 0.15.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - expect: {runners: {}, save: {first: id}}
  - fault: {pods: {namespace: arc-runners}, do: crash, exitCode: 0}
  - {only: before, expect: {runners: &first {id: {$saved: first}}, for: 5m}}
  - {only: before, expect: {findings: {id: leaked-registration, causes: runner-assumed-removed}}}
  - {only: after, expect: {runners: *first, count: 0, within: 10s}}
