name: In the mode kubernetes, a job with no container fails
description: >
  The chart tells the runner to require a job container in this mode. A variable turns that off, and
  the job then runs in the runner's own container. The report is older than 0.9.0.
links: [https://github.com/actions/actions-runner-controller/issues/2977]
tags: [library, "symptom:job-fails"]
format: 2
arc: 0.9.0
variants:
  required: {}
  not-required:
    set: {"linux.template.spec.containers[0].env": [{name: ACTIONS_RUNNER_REQUIRE_JOB_CONTAINER, value: "false"}]}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 1Gi}}}
        template: {spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}]}}
  - jobs: {runsOn: linux, container: false}

  - name: The symptom
    only: required
    expect: {jobs: {result: failed}, within: 5m}
  - name: The cause
    only: required
    expect: {findings: {id: failed-job, remedy: add-job-container}}
  - {name: The remedy, only: not-required, expect: {jobs: {result: succeeded}, within: 5m}}
