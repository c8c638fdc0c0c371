name: A job for legacy runners runs once there are enough replicas
tags: [remedies]
format: 2
variants: {none: {}, busy: {}}
steps:
  - install: {chart: legacy}
  - wait: 2m
  - apply:
      apiVersion: actions.summerwind.dev/v1alpha1
      kind: RunnerDeployment
      metadata: {name: linux, namespace: default}
      spec: {replicas: 1, template: {spec: {repository: acme/app, labels: [linux]}}}
  - expect: {runners: {online: true}, within: 5m}
  - {only: none, patch: {objects: {kind: RunnerDeployment}, merge: {spec: {replicas: 0}}}}
  - {only: none, wait: 15m}
  - {only: busy, jobs: {runsOn: linux, duration: 2h}}
  - {only: busy, expect: {jobs: {state: running}, within: 5m}}
  - jobs: {runsOn: linux}
  - {only: none, expect: {findings: {id: job-waiting, causes: legacy-zero-replicas, remedy: add-replicas}, within: 15m}}
  - {only: busy, expect: {findings: {id: job-waiting, causes: legacy-runners-busy, remedy: add-replicas}, within: 15m}}

  - name: The remedy
    patch: {objects: {kind: RunnerDeployment}, merge: {spec: {replicas: 2}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
