name: Without a container mode, a job runs in a lone container that has no rights
description: >
  The chart adds nothing to the runner's container, and gives its pod an account that no Role names.
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect:
      objects: {kind: Pod, namespace: arc-runners}
      all:
        spec:
          serviceAccountName: linux-gha-rs-no-permission
          restartPolicy: Never
          initContainers: {$exists: false}
      within: 5m
  - expect: {objects: {kind: RoleBinding, subjects: [{name: linux-gha-rs-no-permission}]}, count: 0}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {objects: {kind: Pod, namespace: arc-runners}, count: 0, within: 5m}
