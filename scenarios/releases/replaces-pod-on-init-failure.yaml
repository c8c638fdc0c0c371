name: A pod whose init container fails is replaced
description: >
  With restartPolicy OnFailure the kubelet retries an init container for ever, and the pod is
  never Failed. From 0.14.2 the first failure is enough. The init container here is a listener
  with no config, which exits 1.
tags: ["trait:replacesPodOnInitFailure"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        template:
          spec:
            restartPolicy: OnFailure
            initContainers:
              - name: broken
                image: ghcr.io/actions/gha-runner-scale-set-controller:0.14.2
                command: [/ghalistener]
  - expect: {objects: {kind: Pod, namespace: arc-runners}, within: 5m}
  - only: before
    expect:
      objects: &failed {kind: EphemeralRunner, status: {failures: {$exists: true}}}
      count: 0
      for: 10m
  - {only: after, expect: {objects: *failed, within: 1m}}
