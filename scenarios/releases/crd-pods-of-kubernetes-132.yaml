name: A template that repeats an environment variable is refused
description: >
  CRDs made from Kubernetes 1.32's types treat `env` as a map keyed by name. Values that
  installed on 0.10 can therefore fail on 0.11, although a Pod itself would accept them.
tags: ["trait:crdPodsOfKubernetes132"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - only: before
    install: &repeats
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            containers:
              - name: runner
                image: ghcr.io/actions/actions-runner:latest
                env: [{name: LANG, value: C}, {name: LANG, value: C.UTF-8}]
  - only: before
    expect: {objects: {kind: AutoscalingRunnerSet}}
  - only: after
    install: *repeats
    error: {code: 422, message: {$contains: "env[1]: Duplicate value"}}
