name: Teardown need not list Secrets at all
description: >
  Without the list verb, a runner with container hooks never finalizes. The fix, which no
  release has, takes the Secrets' names from the linked pods, and deletes those that are linked
  too.
tags: ["trait:cleansUpByName"]
format: 2
variants:
  released: {}
  fixed: {traits: {cleansUpByName: true}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {minRunners: 0, containerMode: {type: kubernetes-novolume}}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - revoke: {role: linux-gha-rs-manager, namespace: arc-runners, resource: secrets, verbs: [list]}
  - apply:
      - apiVersion: actions.github.com/v1alpha1
        kind: EphemeralRunner
        metadata: {name: build, namespace: arc-runners}
        spec:
          githubConfigUrl: https://github.com/acme
          githubConfigSecret: linux-gha-rs-github-secret
          runnerScaleSetId: 1
          spec:
            containers:
              - name: runner
                image: ghcr.io/actions/actions-runner:latest
                command: [/home/runner/run.sh]
                env: [{name: ACTIONS_RUNNER_CONTAINER_HOOKS, value: /home/runner/k8s/index.js}]
      - apiVersion: v1
        kind: Secret
        metadata: {name: build-env, namespace: arc-runners, labels: {runner-pod: build}}
      - {apiVersion: v1, kind: Secret, metadata: {name: registry, namespace: arc-runners}}
      - apiVersion: v1
        kind: Pod
        metadata: {name: build-workflow, namespace: arc-runners, labels: {runner-pod: build}}
        spec:
          imagePullSecrets: [{name: registry}]
          containers: [{name: job, image: alpine, envFrom: [{secretRef: {name: build-env}}]}]
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - delete: {objects: {kind: EphemeralRunner, name: build}}
  - expect: {objects: {kind: Pod, namespace: arc-runners}, count: 0, within: 5m}
  - {only: released, expect: {objects: {kind: EphemeralRunner, name: build}, for: 30m}}
  - {only: fixed, expect: {objects: {kind: EphemeralRunner}, count: 0, within: 1m}}
  - {only: fixed, expect: {objects: {kind: Secret, name: build-env}, count: 0}}
  - expect: {objects: {kind: Secret, name: registry}}
