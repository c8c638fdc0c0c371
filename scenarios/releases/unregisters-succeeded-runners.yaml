name: Teardown asks GitHub to remove even a runner that succeeded
description: >
  GitHub forgets an ephemeral runner when its job ends. Up to 0.10.1 the controller relies on
  that and saves the call.
tags: ["trait:unregistersSucceededRunners"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect: {jobs: {state: running}, within: 5m}
  - name: With the listener stopped, no idle runner is removed to confuse the count
    fault: {pods: {labels: {app.kubernetes.io/component: runner-scale-set-listener}}, do: hang}
  - expect: {objects: {kind: EphemeralRunner}, save: {first: metadata.uid}}
  - expect: {objects: {kind: EphemeralRunner, status: {phase: Succeeded}}, within: 5m}
  - delete: {objects: &first {kind: EphemeralRunner, metadata: {uid: {$saved: first}}}}
  - expect: {objects: *first, count: 0, within: 1m}
  - {only: before, expect: {calls: {operation: removeRunner}, count: 0}}
  - {only: after, expect: {calls: {operation: removeRunner}}}
