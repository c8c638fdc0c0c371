name: A spot node is reclaimed under a running job
description: >
  A termination handler drains the node as the notice comes, so the job fails at once. With none, a job
  that ends within the notice succeeds, and a longer one fails only when GitHub gives its runner up.
tags: [cluster]
format: 2
cluster: {nodes: [{name: system}, {name: spot, min: 0, max: 2, labels: {pool: spot}}]}
variants: {drained: {}, no-handler: {}, short-job: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {nodeSelector: {pool: spot}}}}}
  - {only: [drained, no-handler], jobs: {runsOn: linux, duration: 30m}}
  - {only: short-job, jobs: {runsOn: linux, duration: 1m}}
  - expect: {jobs: {state: running}, within: 5m}
  - {only: drained, fault: {pods: {namespace: arc-runners}, do: reclaim}}
  - {only: [no-handler, short-job], fault: {pods: {namespace: arc-runners}, do: reclaim, notice: 2m, drain: false}}
  - {only: drained, expect: {findings: {id: failed-job, causes: node-reclaimed}, within: 10s}}
  - expect: {objects: {kind: Node, name: spot-1}, count: 0, within: 121s}
  - {only: no-handler, expect: {jobs: {state: running}, for: 9m}}
  - {only: no-handler, expect: {findings: {id: failed-job, causes: node-reclaimed}, within: 2m}}
  - {only: short-job, expect: {jobs: {result: succeeded}}}
  - name: ARC gives the lost runner another pod, whose credentials are spent
    only: no-handler
    expect: {findings: {id: dead-slot, causes: jit-config-spent}, within: 15m}
  - {only: [drained, short-job], jobs: {runsOn: linux}}
  - {only: [drained, short-job], expect: {jobs: {id: 2, result: succeeded}, within: 10m}}
