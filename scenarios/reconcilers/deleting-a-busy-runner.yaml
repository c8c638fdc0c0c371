name: A deleted runner outlives its job, and takes its linked objects with it
description: >
  GitHub refuses to remove a runner that has a job, so the controller asks every 30 s. With
  container hooks it then deletes the pods and Secrets labelled for that runner.
tags: [reconcilers]
format: 2
variants: {in-turn: {arc: 0.10.1}, in-one-pass: {arc: 0.14.2}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - apply:
      apiVersion: actions.github.com/v1alpha1
      kind: EphemeralRunner
      metadata: {name: build, namespace: arc-runners}
      spec:
        githubConfigUrl: https://github.com/acme
        githubConfigSecret: linux-gha-rs-github-secret
        runnerScaleSetId: 1
        spec:
          restartPolicy: Never
          containers:
            - name: runner
              image: ghcr.io/actions/actions-runner:latest
              command: [/home/runner/run.sh]
              env: [{name: ACTIONS_RUNNER_CONTAINER_HOOKS, value: /home/runner/k8s/index.js}]
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - jobs: {runsOn: linux, duration: 5m}
  - expect: {jobs: {state: running, runner: build}, within: 1m}
  - apply:
      - apiVersion: v1
        kind: Secret
        metadata: &linked
          name: build-workflow
          namespace: arc-runners
          labels: {runner-pod: build}
      - apiVersion: v1
        kind: Pod
        metadata: *linked
        spec: {containers: [{name: job, image: alpine}]}
  - delete: {objects: &runner {kind: EphemeralRunner, name: build}}
  - expect:
      objects: {kind: Pod, name: {$regex: ^build}, status: {phase: Running}}
      count: 2
      within: 1m
      for: 4m
  - expect: {objects: *runner, count: 0, within: 2m}
  - expect: {jobs: {result: succeeded}}
  - expect: {calls: {operation: removeRunner, code: {$gte: 400}}, count: {$gte: 9, $lte: 12}}
  - expect: {objects: {kind: Pod, name: {$regex: ^build}}, count: 0, within: 1m}
  - expect: {objects: {kind: Secret, name: {$regex: ^build}}, count: 0}
