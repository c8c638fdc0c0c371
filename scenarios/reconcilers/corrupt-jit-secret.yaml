name: A JIT Secret with no runner id is replaced
description: >
  A Secret that is there before its runner is taken for the runner's own. If it does not say who
  the runner is, it is deleted and made afresh.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: build, namespace: arc-runners}}
  - apply:
      apiVersion: actions.github.com/v1alpha1
      kind: EphemeralRunner
      metadata: {name: build, namespace: arc-runners}
      spec:
        githubConfigUrl: https://github.com/acme
        githubConfigSecret: linux-gha-rs-github-secret
        runnerScaleSetId: 1
        spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}]}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - expect: {logs: {message: {$contains: Runner config secret is corrupted}}, count: 1}
  - expect: {objects: {kind: Secret, name: build, data: {runnerId: {$exists: true}}}}
