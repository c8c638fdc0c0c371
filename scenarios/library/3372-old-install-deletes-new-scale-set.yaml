name: An install that is still being removed deletes its successor's scale set at GitHub
description: >
  An uninstall waits for running jobs, and only then deletes the scale set at GitHub. An install of the
  same name elsewhere has taken that scale set over by then. Two namespaces stand for two clusters.
links: [https://github.com/actions/actions-runner-controller/issues/3372]
tags: [library, "symptom:listener-restarts"]
format: 2
arc: 0.10.0
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, namespace: old}
  - jobs: {runsOn: linux, duration: 3m}
  - expect: {jobs: {state: running}, within: 5m}
  - uninstall: {name: linux}
  - install: {chart: scale-set, name: linux, namespace: new}

  - name: The symptom
    expect: {scaleSets: {}, count: 0, within: 10m, for: 1m}
  - name: The cause
    expect: {findings: {id: restart-loop, causes: scale-set-deleted-by-other-install}, within: 5m}
  - name: The remedy
    uninstall: {name: linux, namespace: new}
  - wait: 1m
  - name: The uninstall sticks, since GitHub has nothing to delete
    patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {runner-scale-set-id: null}}}}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 10m}
  - install: {chart: scale-set, name: linux, namespace: new}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, count: 2, within: 5m}
