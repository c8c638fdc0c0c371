name: A scale set is registered, renamed and moved at GitHub
description: >
  The controller creates GitHub's record and mirrors it in annotations. A new name or group
  updates the record. A new group also renames the listener, and ARC never deletes the old one.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {githubConfigUrl: "https://github.com/acme/app"}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - expect:
      objects: {kind: AutoscalingRunnerSet}
      all:
        metadata:
          finalizers: [autoscalingrunnerset.actions.github.com/finalizer]
          labels: {actions.github.com/organization: acme, actions.github.com/repository: app}
          annotations:
            runner-scale-set-id: {$regex: "^[1-9][0-9]*$"}
            actions.github.com/runner-scale-set-name: linux
            actions.github.com/runner-group-name: Default
  - name: A lost id is found again by name
    patch:
      objects: {kind: AutoscalingRunnerSet}
      merge: {metadata: {annotations: {runner-scale-set-id: "0"}}}
  - expect:
      objects:
        kind: AutoscalingRunnerSet
        metadata: {annotations: {runner-scale-set-id: {$not: "0"}}}
      within: 1m
  - expect: {calls: {operation: createScaleSet}, count: 1}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {runnerScaleSetName: renamed}}}
  - expect: {scaleSets: {name: renamed}, within: 1m}
  - wait: 2m
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {runnerGroup: build}}}
  - expect: {scaleSets: {name: renamed, group: build}, within: 1m}
  - expect: {objects: {kind: AutoscalingListener}, count: 2, within: 1m, for: 5m}
  - expect: {scaleSets: {}, count: 1}
