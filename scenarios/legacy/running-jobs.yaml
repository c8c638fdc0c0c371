name: A RunnerDeployment's runners take the jobs that ask for their labels
description: >
  In legacy mode a fixed number of Runners register with a token. Each takes one job and exits, and
  the controller then replaces its pod under the same name.
format: 2
variants: {v0.19: {}, v0.20: {}}
steps:
  - {install: {chart: legacy, version: 0.12.7}, only: v0.19}
  - {install: {chart: legacy, version: 0.13.0}, only: v0.20}
  - name: Give the webhook time to start
    wait: 2m
  - apply:
      apiVersion: actions.summerwind.dev/v1alpha1
      kind: RunnerDeployment
      metadata: {name: build, namespace: default}
      spec: {replicas: 2, template: {spec: {repository: acme/app, labels: [build]}}}
  - expect: {objects: {kind: RunnerDeployment, status: {readyReplicas: 2}}, within: 5m}
  - expect: {runners: {online: true}, count: 2}
  - always: {objects: {kind: Runner}, count: 2}
  - jobs: {runsOn: [self-hosted, build], count: 6}
  - jobs: {runsOn: gpu}
  - expect: {jobs: {state: running}, count: 2, within: 1m}
  - expect: {jobs: {result: succeeded}, count: 6, within: 20m}
  - expect: {objects: {kind: Event, reason: PodDeleted}}
  - name: No runner has the other job's label
    expect: {jobs: {state: queued}, count: 1, for: 10m}
  - name: Tokens last an hour, and are renewed
    wait: 3h
  - jobs: {runsOn: build, count: 4}
  - expect: {jobs: {result: succeeded}, count: 10, within: 20m}
