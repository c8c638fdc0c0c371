name: Docker in Docker needs privilege, and the runner waits for it
description: >
  As a sidecar with a startup probe, a daemon that cannot start keeps the runner from starting. As an
  ordinary container it only delays the runner, which then takes a job and fails it.
tags: [images]
format: 2
thresholds: {jobWaiting: 1m}
variants: {privileged: {}, sidecar: {}, container: {}}
steps:
  - install: {chart: controller}
  - only: privileged
    install: {chart: scale-set, name: linux, values: {containerMode: {type: dind}}}
  - only: sidecar
    install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            initContainers:
              - {name: dind, image: "docker:dind", restartPolicy: Always, startupProbe: {exec: {command: [docker, info]}}}
            containers:
              - &runner
                name: runner
                image: ghcr.io/actions/actions-runner:latest
                command: [/home/runner/run.sh]
                env: [{name: RUNNER_WAIT_FOR_DOCKER_IN_SECONDS, value: "120"}]
  - only: container
    install: {chart: scale-set, name: linux, values: {template: {spec: {containers: [*runner, {name: dind, image: "docker:dind"}]}}}}
  - jobs: {runsOn: linux, container: true}
  - {only: privileged, expect: {jobs: {result: succeeded}, within: 3m}}
  - {only: privileged, expect: {logs: {message: Docker is ready.}}}
  - {only: [sidecar, container], expect: {runners: {online: true}, count: 0, for: 2m}}
  - {only: sidecar, expect: {findings: {id: job-waiting, message: {$contains: "privileged: true"}}}}
  - {only: container, expect: {findings: {id: failed-job, message: {$regex: "Docker daemon.*privileged: true"}}, within: 2m}}
