name: One runner that is too old switches its whole scale set off
description: >
  GitHub turns away runners below a minimum version, so a pinned image stops working one day. With
  ARC 0.14 and runner 2.333.0, such a runner exits with code 7. ARC then marks the scale set Outdated,
  deletes its listener and removes it from GitHub, and jobs wait with no pod left to look at. Only a
  change to the scale set's spec, such as a newer image, starts it again.
links: [https://github.com/actions/actions-runner-controller/issues/4600]
tags: [library, "symptom:no-listener"]
format: 2
github: {minimumRunnerVersion: 2.335.0}
variants:
  first-release: {arc: 0.14.0}
  default: {}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:2.333.0", command: [/home/runner/run.sh]}]}}
  - jobs: {runsOn: linux}

  - name: The symptom
    expect: {objects: {kind: AutoscalingRunnerSet, status: {phase: Outdated}}, within: 5m, for: 15m}
  - expect: {objects: {kind: AutoscalingListener}, count: 0}
  - expect: {jobs: {state: queued}, count: 1}
  - name: The cause
    expect: {findings: {id: job-waiting, causes: runner-image-too-old, message: {$regex: "is Outdated.*code 7.*2.333.0"}}}
  - expect:
      scaleSets: {name: linux}
      knownFailure: only from 0.15.0 does an Outdated scale set stay registered

  - name: The remedy
    upgrade:
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:2.335.0", command: [/home/runner/run.sh]}]}}
  - expect: {jobs: {result: succeeded}, within: 10m}
