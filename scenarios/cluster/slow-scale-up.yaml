name: Jobs wait for nodes, and the nodes go once they are empty
description: |
  Runners have a node group of their own, which starts with no nodes and takes three minutes to add
  one. Each node holds two runners, so six jobs need three nodes and none starts before they come.
  With only two nodes allowed, the last two jobs also wait for the first to end.
tags: [cluster]
format: 2
timings: {nodeProvision: 3m}
cluster:
  nodes:
    - &system {name: system, count: 1, cpu: "1"}
    - {name: runners, min: 0, max: 5, cpu: "4"}
variants:
  room-to-grow: {}
  at-the-limit: {cluster: {nodes: [*system, {name: runners, min: 0, max: 2, cpu: "4"}]}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            containers:
              - name: runner
                image: ghcr.io/actions/actions-runner:latest
                command: [/home/runner/run.sh]
                resources: {requests: {cpu: "2"}}
  - expect: {scaleSets: {session: true}, within: 5m}
  - jobs: {runsOn: linux, count: 6, duration: 5m}
  - expect:
      objects: {kind: Event, reason: FailedScheduling, message: {$contains: 1 Insufficient cpu}}
      count: 6
      within: 1m
  - only: room-to-grow
    expect:
      jobs: {result: succeeded}
      count: 6
      latency: {p50: {$gt: 3m}, max: {$lt: 4m30s}}
      within: 15m
  - only: room-to-grow
    expect: {objects: {kind: Node}, count: 4, for: 8m}
  - only: at-the-limit
    expect:
      jobs: {result: succeeded}
      count: 6
      latency: {p50: {$lt: 4m30s}, max: {$gt: 8m}}
      within: 20m
  - expect: {objects: {kind: Node}, count: 1, within: 11m}
