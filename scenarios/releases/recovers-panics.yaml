name: A panic in a reconcile no longer ends the controller
description: >
  A runner that names a proxy Secret but has no proxy settings makes ARC follow a nil pointer.
  Up to 0.10.1 that ends the process; later the panic is logged and the runner is retried.
tags: ["trait:recoversPanics"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - patch:
      objects: {kind: EphemeralRunnerSet}
      merge: {spec: {ephemeralRunnerSpec: {proxySecretRef: orphan}}}
  - jobs: {runsOn: linux}
  - expect: {logs: {level: error, message: {$contains: nil pointer dereference}}, within: 1m}
  - only: before
    expect:
      objects: {kind: Pod, labels: {app.kubernetes.io/name: gha-rs-controller}}
      all: {status: {containerStatuses: [{lastState: {terminated: {exitCode: 2}}}]}}
      within: 1m
  - only: after
    expect:
      objects: {kind: Pod, labels: {app.kubernetes.io/name: gha-rs-controller}}
      all: {status: {containerStatuses: [{restartCount: 0}]}}
      for: 5m
