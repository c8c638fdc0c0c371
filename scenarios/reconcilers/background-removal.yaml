name: A removal in the background outwaits a job, but not an error
description: >
  From 0.15.0 a runner whose pod has stopped is deleted without waiting for GitHub. A queue asks for
  its removal every 30 s for as long as it has a job, and gives up at any other error.
tags: [reconcilers]
format: 2
arc: 0.15.1
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 1h}
  - expect: {objects: {kind: EphemeralRunner, status: {phase: Running}}, save: {first: metadata.name}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: crash}
  - expect: {objects: {kind: EphemeralRunner, name: {$saved: first}}, count: 0, within: 5s}
  - wait: 100s
  - expect: {calls: {operation: removeRunner, code: 400}, count: 4}
  - fault: {calls: {operation: removeRunner}, code: 500, times: 1}
  - expect: {calls: {operation: removeRunner}, count: 5, within: 30s, for: 3m}
  - expect: {findings: {id: leaked-registration, causes: background-removal-dropped}}
