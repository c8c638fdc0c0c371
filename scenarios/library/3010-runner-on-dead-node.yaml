name: A runner on a node that went offline still counts as capacity
description: >
  With no kubelet to confirm its end, the pod stays Terminating. ARC still counts its runner, so it
  makes no other, however far off maxRunners is. Deleting the Node frees the place. This is the scale
  set from the thread's comments, which are older than 0.9.0.
links: [https://github.com/actions/actions-runner-controller/issues/3010]
tags: [library, "symptom:stuck-runner"]
format: 2
arc: 0.9.0
cluster:
  nodes:
    - {name: system, count: 1, labels: {pool: system}}
    - {name: runners, count: 2, labels: {pool: runners}}
steps:
  - install: {chart: controller, values: {nodeSelector: {pool: system}}}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        maxRunners: 10
        template: {spec: {nodeSelector: {pool: runners}}}
        listenerTemplate: {spec: {containers: [{name: listener}], nodeSelector: {pool: system}}}
  - expect: {runners: {online: true}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: loseNode}
  - expect: {objects: {kind: Pod, namespace: arc-runners, metadata: {deletionTimestamp: {$exists: true}}}, within: 10m}

  - name: The symptom
    expect: {runners: {online: true}, within: 15m, knownFailure: no release replaces a runner whose pod is Terminating}
  - name: The cause
    expect: {findings: {id: dead-slot, causes: node-unreachable}}

  - name: The remedy
    delete: {objects: {kind: Node, status: {conditions: [{type: Ready, status: Unknown}]}}}
  - expect: {runners: {online: true}, within: 10m}
