name: An object's resourceMeta may have annotations alone, or labels alone
description: >
  Neither map needs the other. Labels alone are safe only on the five objects that ARC does not
  annotate itself: resource-metadata-panic.yaml shows what happens on the other three.
links:
  - https://github.com/actions/actions-runner-controller/pull/4400
format: 2
variants:
  annotations-alone:
    arc: 0.14.2
    set:
      linux.resourceMeta:
        autoscalingListener: &annotated {annotations: {team: build}}
        listenerServiceAccount: *annotated
        listenerRole: *annotated
        listenerRoleBinding: *annotated
        listenerConfigSecret: *annotated
        ephemeralRunnerSet: *annotated
        ephemeralRunner: *annotated
        ephemeralRunnerConfigSecret: *annotated
  labels-alone:
    arc: 0.14.2
    set:
      linux.resourceMeta:
        listenerServiceAccount: &labelled {labels: {team: build}}
        listenerRole: *labelled
        listenerRoleBinding: *labelled
        listenerConfigSecret: *labelled
        ephemeralRunnerConfigSecret: *labelled
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - only: annotations-alone
    expect: {objects: {kind: AutoscalingListener, metadata: *annotated}, count: 1}
  - only: annotations-alone
    expect: {objects: {kind: ServiceAccount, metadata: *annotated}, count: 1}
  - only: annotations-alone
    expect: {objects: {kind: Role, metadata: *annotated}, count: 1}
  - only: annotations-alone
    expect: {objects: {kind: RoleBinding, metadata: *annotated}, count: 1}
  - only: annotations-alone
    expect: {objects: {kind: Secret, metadata: *annotated}, count: 2}
  - only: annotations-alone
    expect: {objects: {kind: EphemeralRunnerSet, metadata: *annotated}, count: 1}
  - only: annotations-alone
    expect: {objects: {kind: EphemeralRunner, metadata: *annotated}, count: 1}
  - only: labels-alone
    expect: {objects: {kind: ServiceAccount, metadata: *labelled}, count: 1}
  - only: labels-alone
    expect: {objects: {kind: Role, metadata: *labelled}, count: 1}
  - only: labels-alone
    expect: {objects: {kind: RoleBinding, metadata: *labelled}, count: 1}
  - only: labels-alone
    expect: {objects: {kind: Secret, metadata: *labelled}, count: 2}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
