name: The autoscaler spares a runner once its pod is annotated
description: >
  A large pod fills the first node for a while, so the runner gets a second one, which it leaves
  underused.
tags: [remedies]
format: 2
cluster: {nodes: [{name: pool, min: 1, max: 2, cpu: "4", consolidateAfter: 2m}]}
steps:
  - install: {chart: controller}
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: fixed}, spec: {containers: [{name: app, image: app}]}}
  - apply: &large
      apiVersion: v1
      kind: Pod
      metadata: {name: large}
      spec: {containers: [{name: app, image: app, resources: {requests: {cpu: "4"}}}]}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec: {containers: [{name: runner, image: "example.com/runner:1", resources: {requests: {cpu: "1"}}}]}
  - jobs: {runsOn: linux, duration: 15m}
  - expect: {jobs: {state: running}, within: 5m}
  - delete: {objects: {kind: Pod, name: large}}
  - expect: {findings: {id: failed-job, causes: pod-consolidated, remedy: forbid-consolidation}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {template: {metadata: {annotations: {karpenter.sh/do-not-disrupt: "true"}}}}}

  - name: The result
    expect: {objects: {kind: Pod, namespace: arc-runners}, count: 0, within: 30m, for: 1m}
  - apply: *large
  - jobs: {runsOn: linux, duration: 15m}
  - expect: {jobs: {state: running}, within: 5m}
  - delete: {objects: {kind: Pod, name: large}}
  - expect: {jobs: {result: succeeded}, within: 20m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
