name: Each of the eight objects that the controller makes gets its own metadata
description: >
  `resourceMeta` has a key for each object that the controller makes for a scale set. Here every
  object is marked with its own key, so that a mark on the wrong one would show. ARC finds its objects
  by their labels, so where the user's clash with its own, its own win. Before 0.14 the chart ignores
  these keys.
links:
  - https://github.com/actions/actions-runner-controller/pull/4400
format: 2
variants:
  before: {arc: 0.13.1}
  fixed: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        resourceMeta:
          autoscalingListener:
            annotations: {note.autoscalingListener: x}
            labels: {mark.autoscalingListener: x, actions.github.com/scale-set-name: other}
          listenerServiceAccount:
            annotations: {note.listenerServiceAccount: x}
            labels: {mark.listenerServiceAccount: x, actions.github.com/scale-set-name: other}
          listenerRole:
            annotations: {note.listenerRole: x}
            labels: {mark.listenerRole: x, actions.github.com/scale-set-name: other}
          listenerRoleBinding:
            annotations: {note.listenerRoleBinding: x}
            labels: {mark.listenerRoleBinding: x, actions.github.com/scale-set-name: other}
          listenerConfigSecret:
            annotations: {note.listenerConfigSecret: x}
            labels: {mark.listenerConfigSecret: x}
          ephemeralRunnerSet:
            annotations: {note.ephemeralRunnerSet: x}
            labels: {mark.ephemeralRunnerSet: x, actions.github.com/scale-set-name: other}
          ephemeralRunner:
            annotations: {note.ephemeralRunner: x}
            labels: {mark.ephemeralRunner: x, actions.github.com/scale-set-name: other}
          ephemeralRunnerConfigSecret:
            annotations: {note.ephemeralRunnerConfigSecret: x}
            labels: {mark.ephemeralRunnerConfigSecret: x}
  - expect: {runners: {online: true}, within: 5m}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {listenerRoleMetadata: {$exists: false}, ephemeralRunnerMetadata: {$exists: false}}}
  - only: fixed
    expect:
      objects: {kind: AutoscalingListener}
      all:
        metadata:
          annotations: {note.autoscalingListener: x}
          labels: {mark.autoscalingListener: x, actions.github.com/scale-set-name: linux}
  - only: fixed
    expect:
      objects: {kind: ServiceAccount, name: &listener {$regex: "-listener$"}}
      all:
        metadata:
          annotations: {$exactly: {note.listenerServiceAccount: x}}
          labels: {mark.listenerServiceAccount: x, actions.github.com/scale-set-name: linux}
  - only: fixed
    expect:
      objects: {kind: Role, namespace: arc-runners, name: *listener}
      all:
        metadata:
          annotations: {$exactly: {note.listenerRole: x}}
          labels: {mark.listenerRole: x, actions.github.com/scale-set-name: linux}
  - only: fixed
    expect:
      objects: {kind: RoleBinding, namespace: arc-runners, name: *listener}
      all:
        metadata:
          annotations: {$exactly: {note.listenerRoleBinding: x}}
          labels: {mark.listenerRoleBinding: x, actions.github.com/scale-set-name: linux}
  - only: fixed
    expect:
      objects: {kind: Secret, name: {$regex: "-listener-config$"}}
      all:
        metadata:
          annotations: {$exactly: {note.listenerConfigSecret: x}}
          labels: {mark.listenerConfigSecret: x}
  - only: fixed
    expect:
      objects: {kind: EphemeralRunnerSet}
      all:
        metadata:
          annotations: {note.ephemeralRunnerSet: x}
          labels: {mark.ephemeralRunnerSet: x, actions.github.com/scale-set-name: linux}
  - only: fixed
    expect:
      objects: {kind: EphemeralRunner}
      all:
        metadata:
          annotations: {note.ephemeralRunner: x}
          labels: {mark.ephemeralRunner: x, actions.github.com/scale-set-name: linux}
  - only: fixed
    expect:
      objects: {kind: Secret, name: {$regex: "-runner-.{5}$"}}
      all:
        metadata:
          annotations: {$exactly: {note.ephemeralRunnerConfigSecret: x}}
          labels: {mark.ephemeralRunnerConfigSecret: x}
