name: Each of the eight resourceMeta targets gets its own labels and annotations
description: >
  Every target is given a label and an annotation named after it, and exactly one object of its
  kind ends up with both.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        resourceMeta:
          autoscalingListener: &autoscalingListener
            labels: {autoscalingListener: "yes"}
            annotations: {autoscalingListener: "yes"}
          listenerServiceAccount: &listenerServiceAccount
            labels: {listenerServiceAccount: "yes"}
            annotations: {listenerServiceAccount: "yes"}
          listenerRole: &listenerRole
            labels: {listenerRole: "yes"}
            annotations: {listenerRole: "yes"}
          listenerRoleBinding: &listenerRoleBinding
            labels: {listenerRoleBinding: "yes"}
            annotations: {listenerRoleBinding: "yes"}
          listenerConfigSecret: &listenerConfigSecret
            labels: {listenerConfigSecret: "yes"}
            annotations: {listenerConfigSecret: "yes"}
          ephemeralRunnerSet: &ephemeralRunnerSet
            labels: {ephemeralRunnerSet: "yes"}
            annotations: {ephemeralRunnerSet: "yes"}
          ephemeralRunner: &ephemeralRunner
            labels: {ephemeralRunner: "yes"}
            annotations: {ephemeralRunner: "yes"}
          ephemeralRunnerConfigSecret: &ephemeralRunnerConfigSecret
            labels: {ephemeralRunnerConfigSecret: "yes"}
            annotations: {ephemeralRunnerConfigSecret: "yes"}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - expect: {objects: {kind: AutoscalingListener, metadata: *autoscalingListener}, count: 1}
  - expect: {objects: {kind: ServiceAccount, metadata: *listenerServiceAccount}, count: 1}
  - expect: {objects: {kind: Role, metadata: *listenerRole}, count: 1}
  - expect: {objects: {kind: RoleBinding, metadata: *listenerRoleBinding}, count: 1}
  - expect: {objects: {kind: Secret, metadata: *listenerConfigSecret}, count: 1}
  - expect: {objects: {kind: EphemeralRunnerSet, metadata: *ephemeralRunnerSet}, count: 1}
  - expect: {objects: {kind: EphemeralRunner, metadata: *ephemeralRunner}, count: 1}
  - expect: {objects: {kind: Secret, metadata: *ephemeralRunnerConfigSecret}, count: 1}
