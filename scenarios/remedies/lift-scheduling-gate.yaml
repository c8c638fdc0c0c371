name: A runner is scheduled once its gate is lifted
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {schedulingGates: [{name: example.com/quota}]}}}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: scheduling-gated, remedy: lift-scheduling-gate}, within: 15m}

  - name: The remedy
    patch: {objects: {kind: Pod, namespace: arc-runners}, merge: {spec: {schedulingGates: null}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
