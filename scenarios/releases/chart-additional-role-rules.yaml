name: The runners' Role takes further rules
description: >
  In the Kubernetes modes, a job's hooks may need more than the chart grants. Older charts
  ignore the value.
tags: ["trait:chartAdditionalRoleRules"]
format: 2
variants:
  before: {arc: 0.13.0}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode:
          type: kubernetes-novolume
          kubernetesModeAdditionalRoleRules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]
  - only: before
    expect:
      objects: {kind: Role, name: linux-gha-rs-kube-mode}
      all: {rules: {$not: [{resources: [configmaps]}]}}
  - only: after
    expect:
      objects: {kind: Role, name: linux-gha-rs-kube-mode}
      all: {rules: [{resources: [configmaps], verbs: [get]}]}
