name: An exit code of 0 is taken at its word
description: >
  Up to 0.12.0 the controller asks GitHub about a runner that has exited 0, and counts a failure
  if it is still registered.
tags: ["trait:asksGitHubAfterExit"]
format: 2
variants:
  before: {arc: 0.12.0}
  after: {arc: 0.12.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: crash, exitCode: 0}
  - only: before
    expect: {objects: {kind: EphemeralRunner, status: {failures: {$exists: true}}}, within: 1m}
  - only: after
    expect: {objects: {kind: EphemeralRunner, status: {phase: Succeeded}}, within: 1m}
  - {only: after, expect: {calls: {operation: getRunner}, count: 0}}
