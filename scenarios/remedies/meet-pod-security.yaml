name: Pods are admitted once the namespace's level is relaxed
tags: [remedies]
format: 2
variants: {runner: {}, controller: {}}
steps:
  - only: runner
    apply:
      apiVersion: v1
      kind: Namespace
      metadata: {name: arc-runners, labels: &level {pod-security.kubernetes.io/enforce: restricted}}
  - {only: controller, apply: {apiVersion: v1, kind: Namespace, metadata: {name: arc-systems, labels: *level}}}
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - only: runner
    expect:
      findings: {id: job-waiting, causes: [runner-failed, runner-retries-exhausted], remedy: meet-pod-security}
      within: 15m
  - only: controller
    expect:
      findings: {id: job-waiting, causes: [no-controller, replica-set-error], remedy: meet-pod-security}
      within: 15m

  - name: The remedy
    patch:
      objects: {kind: Namespace, labels: *level}
      merge: {metadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}}
  - {only: runner, delete: {objects: {kind: EphemeralRunner}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 20m}
  - expect: {findings: {}, count: 0, within: 20m}
