name: A scale set works once a controller is running
tags: [remedies]
format: 2
variants: {idle: {}, during-a-job: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - {only: during-a-job, jobs: {runsOn: linux, duration: 30s}}
  - {only: during-a-job, expect: {jobs: {state: running}, within: 5m}}
  - patch: {objects: {kind: Deployment}, merge: {spec: {replicas: 0}}}
  - wait: 1m
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: no-controller, remedy: start-controller}, within: 15m}
  - only: during-a-job
    expect: {findings: {id: dead-slot, causes: [runner-not-removed, no-controller]}, within: 15m}

  - name: The remedy
    patch: {objects: {kind: Deployment}, merge: {spec: {replicas: 1}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - {only: during-a-job, expect: {jobs: {result: succeeded}, count: 2, within: 5m}}
  - expect: {findings: {}, count: 0, within: 20m}
