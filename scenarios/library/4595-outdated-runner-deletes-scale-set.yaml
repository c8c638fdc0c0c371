name: An outdated runner no longer deletes its scale set from GitHub
description: >
  From 0.15.0 the scale set is parked instead: it keeps its id and its runner set, and its listener
  is stopped. Only a change to the runners starts it again.
links:
  - https://github.com/actions/actions-runner-controller/issues/4595
  - https://github.com/actions/actions-runner-controller/issues/4596
  - https://github.com/actions/actions-runner-controller/issues/4601
tags: [library, "symptom:no-listener"]
format: 2
github: {minimumRunnerVersion: 2.335.0}
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:2.333.0", command: [/home/runner/run.sh]}]}}
  - jobs: {runsOn: linux}
  - expect: {objects: &outdated {kind: AutoscalingRunnerSet, status: {phase: Outdated}}, within: 5m, for: 11m}

  - name: The symptom
    only: before
    expect:
      scaleSets: {name: linux, id: 1}
      knownFailure: an Outdated scale set is torn down
  - {name: The cause, only: before, expect: {findings: {id: job-waiting, causes: runner-image-too-old}}}
  - name: The fix
    only: after
    expect: {scaleSets: {name: linux, id: 1}}
  - name: An edit that leaves the runners as they are reaches the listener, and starts nothing
    only: after
    upgrade: {name: linux, values: {maxRunners: 3, runnerGroup: build}}
  - {only: after, expect: {objects: *outdated, for: 1m}}
  - only: after
    expect: {objects: {kind: AutoscalingListener}, count: 1, all: {spec: {phase: Stopped, maxRunners: 3}}}
  - {only: after, expect: {objects: {kind: Pod, name: {$regex: -listener$}}, count: 0}}
  - {only: after, expect: {findings: {id: job-waiting, causes: scale-set-parked}}}

  - name: The remedy
    upgrade:
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:2.335.0", command: [/home/runner/run.sh]}]}}
  - expect: {jobs: {result: succeeded}, within: 10m}
