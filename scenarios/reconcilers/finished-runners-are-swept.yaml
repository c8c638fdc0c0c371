name: A runner set deletes finished runners even when it cannot scale
description: >
  Up to 0.12.1 a runner that exits 0 becomes Succeeded. Its runner set deletes it at the end of
  the next pass that scales, whether or not the scaling worked.
tags: [reconcilers]
format: 2
arc: 0.12.1
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - jobs: {runsOn: linux}
  - expect: {jobs: {state: running}, within: 5m}
  - expect: {runners: {online: true}, count: 2, within: 1m}
  - fault: {pods: {labels: {app.kubernetes.io/component: runner-scale-set-listener}}, do: hang}
  - fault: {requests: {verb: create, resource: ephemeralrunners}, code: 500}
  - patch: {objects: {kind: EphemeralRunnerSet}, merge: {spec: {replicas: 2, patchID: 99}}}
  - expect: {objects: &finished {kind: EphemeralRunner, status: {phase: Succeeded}}, within: 5m}
  - expect: {objects: *finished, count: 0, within: 10s}
  - expect: {logs: {message: {$regex: ^failed to make ephemeral runner}}}
