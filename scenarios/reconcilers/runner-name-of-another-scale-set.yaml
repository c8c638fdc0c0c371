name: A runner whose name another scale set holds is deleted
description: >
  Runner names are unique in an organization. The controller will not remove another scale set's
  runner, so it gives up its own.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - install: {chart: scale-set, name: other, namespace: other}
  - expect: {scaleSets: {name: other, id: 2, session: true}, within: 5m}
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
  - apply:
      apiVersion: actions.github.com/v1alpha1
      kind: EphemeralRunner
      metadata: {name: build, namespace: other}
      spec:
        githubConfigUrl: https://github.com/acme
        githubConfigSecret: other-gha-rs-github-secret
        runnerScaleSetId: 2
        spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}]}
  - expect: {objects: {kind: EphemeralRunner, namespace: other}, count: 0, within: 1m}
  - expect: {logs: {message: {$contains: JIT config cannot be created for this ephemeral runner}}}
  - expect: {runners: {name: build, scaleSet: linux, online: true}}
