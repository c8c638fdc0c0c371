name: Flux cannot install the controller, because the chart's version has a digest in it
description: >
  Flux adds an OCI chart's digest to its version, after a `+`. Up to 0.10.1 the controller's chart
  puts that version in a label of the pod, where `+` is not allowed. From 0.11.0 it becomes `_`. The
  image's tag and the scale set's version label come from appVersion, which Flux leaves alone, so
  the controller does not take the scale set for one of another version.
links: [https://github.com/actions/actions-runner-controller/issues/3728]
tags: [library, "trait:chartSanitizesVersionLabel", "symptom:install-refused"]
format: 2
variants:
  before: {arc: 0.9.3+4fda46fd8c4e}
  after: {arc: 0.11.0+4fda46fd8c4e}
steps:
  - name: The symptom
    only: before
    install: {chart: controller}
    error: {code: 422, message: {$regex: 'spec.template.labels: Invalid value: "[0-9.]+\+4fda46fd8c4e"'}}

  - {only: after, install: {chart: controller}}
  - {only: after, install: {chart: scale-set, name: linux}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all:
        metadata:
          labels: {helm.sh/chart: {$regex: _4fda46fd8c4e$}, app.kubernetes.io/version: {$regex: "^[0-9.]+$"}}
  - {only: after, jobs: {runsOn: linux}}
  - {only: after, expect: {jobs: {result: succeeded}, within: 5m}}
