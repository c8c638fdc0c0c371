name: Teardown goes listener, runners, record, and then the chart's objects
description: >
  A running job holds up the uninstall. The listener and the idle runner go at once; GitHub's
  record and the chart's protected objects stay until the job has ended.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {minRunners: 1, containerMode: {type: kubernetes-novolume}}
  - jobs: {runsOn: linux, duration: 10m}
  - expect: {jobs: {state: running}, within: 5m}
  - expect: {runners: {online: true}, count: 2, within: 1m}
  - uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingListener}, count: 0, within: 1m}
  - expect: {objects: {kind: EphemeralRunner}, count: 1, within: 1m, for: 5m}
  - expect: {scaleSets: {name: linux, session: false}}
  - expect: {objects: {kind: Secret, name: linux-gha-rs-github-secret}}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 10m}
  - expect: {jobs: {result: succeeded}}
  - expect: {scaleSets: {}, count: 0}
  - expect: {objects: {kind: Secret, namespace: arc-runners}, count: 0}
  - expect: {objects: {kind: Role, namespace: arc-runners}, count: 0}
  - expect: {objects: {kind: RoleBinding, namespace: arc-runners}, count: 0}
  - expect: {objects: {kind: ServiceAccount, name: {$contains: linux}}, count: 0}
