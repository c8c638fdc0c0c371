name: A listener's pod that the API server rewrites is replaced once for each controller, not for ever
description: >
  The API server rounds this CPU request up. The controller compares the pod with the reply to its
  creation, which a new controller does not have.
format: 2
arc: 0.15.1
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {listenerTemplate: {spec: {containers: [{name: listener, resources: {requests: {cpu: "0.0005"}}}]}}}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {logs: &created {message: Creating listener pod}, count: 1}
  - delete: {objects: {kind: Pod, labels: {app.kubernetes.io/name: gha-rs-controller}}}
  - wait: 5m
  - expect: {logs: *created, count: 2}
