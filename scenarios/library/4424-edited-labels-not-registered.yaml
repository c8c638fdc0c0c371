name: Labels that are added to an existing scale set never reach GitHub
description: >
  The controller sends a scale set's labels only when it creates it at GitHub. An upgrade changes the
  AutoscalingRunnerSet, and jobs that ask for the new label stay queued. Installing it afresh sends them.
links: [https://github.com/actions/actions-runner-controller/issues/4424]
tags: [library, "symptom:no-effect"]
format: 2
arc: 0.14.0
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - upgrade: {name: linux, values: &labelled {scaleSetLabels: [gpu]}}
  - jobs: {runsOn: gpu}

  - name: The symptom
    expect: {scaleSets: {labels: gpu}, within: 11m, knownFailure: no release updates the labels}
  - name: The cause
    expect: {findings: {id: job-waiting, causes: labels-sent-once}}

  - {name: The remedy, uninstall: {name: linux}}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - install: {chart: scale-set, name: linux, values: *labelled}
  - expect: {jobs: {result: succeeded}, within: 5m}
