name: A runner is scheduled once a node has its label
tags: [remedies, dump]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {nodeSelector: {gpu: "true"}}}}}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: dead-slot, causes: [pod-not-running, warning-event], remedy: make-pod-schedulable}
      within: 15m

  - name: The remedy
    patch: {objects: {kind: Node}, merge: {metadata: {labels: {gpu: "true"}}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
