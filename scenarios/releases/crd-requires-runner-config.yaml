name: An EphemeralRunner must say where it registers
description: >
  Older CRDs store a runner that names no URL, Secret or scale set, although it can never work.
tags: ["trait:crdRequiresRunnerConfig"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - only: before
    apply: &runner
      apiVersion: actions.github.com/v1alpha1
      kind: EphemeralRunner
      metadata: {name: bare, namespace: default}
      spec: {spec: {containers: [{name: runner}]}}
  - only: before
    expect: {objects: {kind: EphemeralRunner, name: bare}}
  - only: after
    apply: *runner
    error: {code: 422, message: {$contains: "spec.githubConfigUrl: Required value"}}
