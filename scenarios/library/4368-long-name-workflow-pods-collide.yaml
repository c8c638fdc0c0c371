name: With a long scale set name, jobs that run together fail in the mode kubernetes
description: >
  The hook cuts the runner's name short to make the workflow pod's. With a scale set name of 44
  characters that cuts off all that tells two runners apart, so the second pod already exists.
links: [https://github.com/actions/actions-runner-controller/issues/4368]
tags: [library, "symptom:job-fails"]
format: 2
arc: 0.12.1
variants:
  long-name: {set: {linux.runnerScaleSetName: &name a-scale-set-with-a-name-of-44-characters-xyz}}
  short-name: {}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 1Gi}}}
  - {only: long-name, jobs: {runsOn: *name, count: 2}}
  - {only: short-name, jobs: {runsOn: linux, count: 2}}

  - name: The symptom
    only: long-name
    expect: {jobs: {result: failed}, count: 1, within: 5m}
  - name: The cause
    only: long-name
    expect: {findings: {id: failed-job, causes: workflow-pod-names-collide, message: {$regex: '-workflow" already exists'}}}
  - {name: The remedy, only: short-name, expect: {jobs: {result: succeeded}, count: 2, within: 5m}}
