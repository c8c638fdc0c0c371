name: A runner whose name another scale set holds is never deleted
description: >
  The controller gives such a runner up and deletes it. From 0.15.0 the teardown looks its id up by
  name, finds the other scale set's runner, and fails for as long as that exists. Found by running
  `runner-name-of-another-scale-set` on every release, and unconfirmed: no binary of 0.15 was run.
tags: [explored, unconfirmed]
format: 2
arc: 0.15.1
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
      spec: &spec
        githubConfigUrl: https://github.com/acme
        githubConfigSecret: linux-gha-rs-github-secret
        runnerScaleSetId: 1
        spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}]}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - apply:
      apiVersion: actions.github.com/v1alpha1
      kind: EphemeralRunner
      metadata: {name: build, namespace: other}
      spec: {<<: *spec, githubConfigSecret: other-gha-rs-github-secret, runnerScaleSetId: 2}
  - name: The symptom
    expect:
      objects: {kind: EphemeralRunner, namespace: other}
      count: 0
      within: 11m
      knownFailure: a registration of another scale set is an error
  - name: The cause
    expect: {findings: {id: stuck-finalizer, message: {$contains: found by name belongs to runner scale set 1}}}
