name: The elected controller may announce itself
description: >
  With two replicas, the one that wins the Lease writes an Event. Older charts do not allow it,
  which costs only an error in the log.
links:
  - https://github.com/actions/actions-runner-controller/issues/3701
  - https://github.com/actions/actions-runner-controller/issues/3857
tags: ["trait:chartLeaderElectionEvents"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install:
      chart: controller
      values:
        replicaCount: 2
  - only: before
    expect: {requests: {verb: create, resource: events, code: 403}, within: 2m}
  - only: after
    expect: {objects: {kind: Event, reason: LeaderElection}, within: 2m}
