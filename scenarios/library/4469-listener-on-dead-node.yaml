name: A listener on a node that is powered off is never replaced
description: >
  The listener is a bare pod of a fixed name. With no kubelet to confirm its end it stays Terminating,
  and the controller cannot make another until the Node is deleted.
links: [https://github.com/actions/actions-runner-controller/issues/4469]
tags: [library, "symptom:no-listener"]
format: 2
arc: 0.14.1
cluster:
  nodes:
    - {name: system, count: 1, labels: {pool: system}}
    - {name: workers, count: 2, labels: {pool: workers}}
steps:
  - install: {chart: controller, values: {nodeSelector: {pool: system}}}
  - install:
      chart: scale-set
      name: linux
      values: {listenerTemplate: {spec: {containers: [{name: listener}], nodeSelector: {pool: workers}}}}
  - expect: {calls: {operation: poll}, within: 5m}
  - fault: {pods: {name: {$regex: -listener$}}, do: loseNode}
  - jobs: {runsOn: linux}

  - name: The symptom
    expect:
      objects: {kind: Pod, name: {$regex: -listener$}, metadata: {deletionTimestamp: {$exists: true}}}
      within: 10m
      for: 10m
  - name: The cause
    expect: {findings: {id: job-waiting, causes: node-unreachable}}

  - name: The remedy
    delete: {objects: {kind: Node, status: {conditions: [{type: Ready, status: Unknown}]}}}
  - expect: {jobs: {result: succeeded}, within: 10m}
