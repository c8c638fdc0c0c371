name: A job has Docker once dind is privileged
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            containers:
              - &runner {name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh], env: [{name: RUNNER_WAIT_FOR_DOCKER_IN_SECONDS, value: "120"}]}
              - {name: dind, image: "docker:dind"}
  - jobs: {runsOn: linux, container: true}
  - expect:
      findings: {id: failed-job, causes: [job-failed, container-exited, program-error], remedy: make-dind-privileged}
      within: 15m

  - name: The remedy
    upgrade:
      name: linux
      values:
        template:
          spec: {containers: [*runner, {name: dind, image: "docker:dind", securityContext: {privileged: true}}]}
  - wait: 1m

  - name: The result
    jobs: {runsOn: linux, container: true}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
