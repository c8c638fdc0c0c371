name: A template keeps the fields of Kubernetes 1.37
description: >
  The CRDs know `schedulingGroup`, and prune `workloadRef`, which it replaced.
tags: ["trait:crdPodsOfKubernetes137"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec: {workloadRef: {name: builds, podGroup: runners}, schedulingGroup: {podGroupName: runners}}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {template: {spec: {workloadRef: {name: builds}, schedulingGroup: {$exists: false}}}}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {template: {spec: {workloadRef: {$exists: false}, schedulingGroup: {podGroupName: runners}}}}}
