name: A runner whose image cannot be pulled is Pending for ever
description: >
  ARC counts a pod as failed only when a container ends, and one whose image cannot be pulled never
  starts. So the runner records no failure, is never replaced, and holds its place while its job waits.
  The controller logs no error. Correcting the image replaces the runner.
links: [https://github.com/actions/actions-runner-controller/issues/4654]
tags: [library, "symptom:stuck-runner"]
format: 2
steps:
  - install: {chart: controller}
  - fault: {image: {$contains: no-such-tag}, do: failPull}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:no-such-tag", command: [/home/runner/run.sh]}]}}
  - jobs: {runsOn: linux}

  - name: The symptom
    expect:
      objects: {kind: EphemeralRunner, status: {failures: {$exists: true}}}
      within: 1h
      knownFailure: no release treats an image that cannot be pulled as a failure
  - expect: {objects: {kind: EphemeralRunner}, count: 1, all: {status: {phase: Pending}}}
  - expect: {logs: {level: error}, count: 0}
  - name: The cause
    expect:
      findings: {id: {$in: [job-waiting, dead-slot]}, causes: container-waiting, message: {$regex: "is Pending.*failed to pull.*no-such-tag"}}
      count: 2

  - name: The remedy
    upgrade:
      name: linux
      values: {template: {spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}]}}}
  - expect: {jobs: {result: succeeded}, within: 5m}
