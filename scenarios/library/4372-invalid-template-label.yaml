name: An invalid label in the template fails every runner
description: >
  The API server does not check the labels within a scale set's spec, so the install succeeds. Each
  runner's pod is then refused, and the runner fails and keeps its place while its job waits. From
  0.15.0 the chart refuses the label. A scale set that is made without the chart is still not checked.
links: [https://github.com/actions/actions-runner-controller/issues/4372]
tags: [library, "symptom:stuck-runner"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - only: before
    install: &scale-set
      chart: scale-set
      name: linux
      values: {template: {metadata: {labels: {team: build and test}}}}
  - name: The fix
    only: after
    install: *scale-set
    error: {message: {$contains: '.Values.template.metadata.labels: invalid value "build and test"'}}
  - {only: after, expect: {objects: {kind: AutoscalingRunnerSet}, count: 0}}

  - {only: before, jobs: {runsOn: linux, count: 2}}
  - name: The symptom
    only: before
    expect:
      jobs: {result: succeeded}
      within: 10m
      knownFailure: charts before 0.15.0 install an invalid label
  - name: The cause
    only: before
    expect:
      objects: {kind: EphemeralRunner}
      count: 2
      all: {status: {phase: Failed, reason: InvalidPod, message: {$contains: "metadata.labels: Invalid value"}}}
  - name: The cause, as a finding
    only: before
    expect: {findings: {id: job-waiting, causes: runner-failed, message: {$contains: "metadata.labels: Invalid value"}}, within: 1m}

  - name: The remedy
    only: before
    upgrade: {name: linux, values: {template: {metadata: {labels: {team: build-and-test}}}}}
  - {only: before, expect: {jobs: {result: succeeded}, count: 2, within: 10m}}
