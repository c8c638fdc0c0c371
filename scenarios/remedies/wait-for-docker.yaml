name: A job has Docker once its runner waits for dind to start
description: >
  dind's image cannot be pulled at first, so the runner is online before it.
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
              - {name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}
              - &dind {name: dind, image: "docker:dind", securityContext: {privileged: true}}
  - expect: {scaleSets: {session: true}, within: 5m}
  - fault: {image: "docker:dind", do: failPull, for: 3m}
  - jobs: {runsOn: linux, container: true}
  - expect: {findings: {id: failed-job, causes: job-failed, remedy: wait-for-docker}, within: 1m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        template:
          spec:
            containers:
              - name: runner
                image: "ghcr.io/actions/actions-runner:latest"
                command: [/home/runner/run.sh]
                env: [{name: RUNNER_WAIT_FOR_DOCKER_IN_SECONDS, value: "600"}]
              - *dind

  - name: The result
    wait: 30s
  - jobs: {runsOn: linux, container: true}
  - expect: {jobs: {result: succeeded}, within: 15m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
