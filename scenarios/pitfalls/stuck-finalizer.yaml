name: A namespace cannot be deleted while no controller is there to release its runners
description: >
  Only the controller takes ARC's finalizers off. With its Deployment scaled to 0, a deleted scale set
  and its namespace stay Terminating, and they go as soon as it is back.
tags: [pitfalls]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 2m}
  - patch: {objects: {kind: Deployment, name: arc-gha-rs-controller}, merge: {spec: {replicas: 0}}}
  - expect: {objects: {kind: Pod, name: {$regex: ^arc-gha-rs-controller}}, count: 0, within: 1m}
  - delete: {objects: {kind: Namespace, name: arc-runners}}
  - expect:
      objects: {kind: AutoscalingRunnerSet, metadata: {deletionTimestamp: {$exists: true}}}
      all: {metadata: {finalizers: [autoscalingrunnerset.actions.github.com/finalizer]}}
      within: 1m
      for: 1h
  - expect: {objects: {kind: Namespace, name: arc-runners, status: {phase: Terminating}}}
  - expect:
      findings: {id: stuck-finalizer, object: Namespace arc-runners, message: {$contains: no ARC controller is running}}
  - patch: {objects: {kind: Deployment, name: arc-gha-rs-controller}, merge: {spec: {replicas: 1}}}
  - expect: {objects: {kind: Namespace, name: arc-runners}, count: 0, within: 10m}
  - expect: {scaleSets: {}, count: 0}
