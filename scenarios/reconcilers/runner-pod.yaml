name: A runner gets a Secret and a pod, and follows the pod
description: >
  The runner container is given its JIT config. A pod that fails before any job is replaced
  after a delay, with the same registration.
tags: [reconcilers]
format: 2
arc: 0.14.2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - expect:
      objects: {kind: Pod, namespace: arc-runners}
      all:
        metadata:
          ownerReferences: [{kind: EphemeralRunner}]
          labels: {pod-template-hash: {$exists: true}}
        spec:
          containers:
            - env:
                - {name: ACTIONS_RUNNER_INPUT_JITCONFIG, valueFrom: {secretKeyRef: {key: jitToken}}}
                - name: GITHUB_ACTIONS_RUNNER_EXTRA_USER_AGENT
                  value: actions-runner-controller/0.14.2
                - {name: ACTIONS_RUNNER_RETURN_VERSION_DEPRECATED_EXIT_CODE, value: "1"}
  - expect:
      objects: {kind: EphemeralRunner, status: {phase: Running, ready: true, runnerId: {$gt: 0}}}
  - patch: {objects: {kind: EphemeralRunner}, merge: {metadata: {finalizers: null}}}
  - expect:
      objects: {kind: EphemeralRunner}
      all:
        metadata:
          finalizers:
            - ephemeralrunner.actions.github.com/finalizer
            - ephemeralrunner.actions.github.com/runner-registration-finalizer
      within: 1s
  - fault: {pods: {namespace: arc-runners}, do: evict}
  - expect:
      objects:
        kind: EphemeralRunner
        status: {ready: false, reason: Evicted, failures: {$exists: true}}
      within: 1m
  - expect:
      objects: {kind: EphemeralRunner, status: {ready: true, reason: {$exists: false}}}
      within: 1m
  - expect: {calls: {operation: jitConfig}, count: 1}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
