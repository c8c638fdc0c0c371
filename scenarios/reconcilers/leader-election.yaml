name: Of two controllers one leads, and the other takes over
description: >
  The leader does not give up its Lease when it stops, so its successor waits for the Lease to
  lapse. A leader that cannot renew exits.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller, values: {replicaCount: 2}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - name: Only the leader starts its four reconcilers
    expect: {logs: {message: Starting workers}, count: 4}
  - expect: {objects: {kind: Event, reason: LeaderElection}, count: 1}
  - expect:
      objects: &lease {kind: Lease, name: arc-gha-rs-controller}
      save: {leader: spec.holderIdentity}
  - delete: {objects: {kind: Pod, labels: {app.kubernetes.io/name: gha-rs-controller}}}
  - expect: {objects: *lease, all: {spec: {holderIdentity: {$saved: leader}}}, for: 15s}
  - expect: {objects: *lease, all: {spec: {leaseTransitions: 1}}, within: 15s}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, count: 2, within: 10m}
  - fault: {requests: {verb: update, resource: leases}, code: 500, for: 30s}
  - expect: {logs: {message: {$contains: leader election lost}}, within: 15s}
