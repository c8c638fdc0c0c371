name: An uninstall that sticks is traced to what holds it
description: >
  A scale set waits for its runner set, and that for its runners. The finding follows the waits to the
  failing call, or to the finalizer that is not ARC's. The chart's own objects are folded into one.
tags: [findings]
format: 2
variants: {github-down: {}, foreign-finalizer: {}, namespace-deleted: {}}
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - {apiVersion: v1, kind: Secret, metadata: {name: github, namespace: arc-runners}, stringData: {github_token: ghp_example}}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: github, minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - {only: github-down, fault: {calls: {operation: removeRunner}, code: 503}}
  - only: foreign-finalizer
    patch:
      objects: {kind: EphemeralRunnerSet}
      json: [{op: add, path: /metadata/finalizers/-, value: example.com/backup}]
  - {only: [github-down, foreign-finalizer], uninstall: {name: linux}}
  - {only: namespace-deleted, delete: {objects: {kind: Namespace, name: arc-runners}}}
  - wait: 11m
  - expect: {findings: {id: stuck-finalizer, message: {$contains: cleanup-protection}}, count: 1, all: {count: 3}}
  - only: github-down
    expect: {findings: {object: AutoscalingRunnerSet arc-runners/linux, message: {$regex: 'waits for EphemeralRunnerSet.*removeRunner with 503'}}}
  - only: foreign-finalizer
    expect: {findings: {object: AutoscalingRunnerSet arc-runners/linux, message: {$regex: 'waits for EphemeralRunnerSet.*not ARC''s'}}}
  - only: namespace-deleted
    expect: {findings: {object: AutoscalingRunnerSet arc-runners/linux, message: {$regex: 'arc-runners/github.*Terminating namespace'}}}
