name: Two scale sets of one name cannot share a namespace
description: >
  GitHub allows a name once in each runner group or organization. But the chart names its objects
  after runnerScaleSetName, so a second release in the same namespace collides with the first. In a
  namespace of its own it works. The reports are of 0.11.0 and 0.9.0.
links:
  - https://github.com/actions/actions-runner-controller/issues/4035
  - https://github.com/actions/actions-runner-controller/issues/3587
tags: [library, "symptom:install-refused"]
format: 2
arc: 0.11.0
variants: {one-namespace: {}, own-namespace: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: first, values: {runnerScaleSetName: linux}}
  - name: The symptom
    only: one-namespace
    install: {chart: scale-set, name: second, values: &second {runnerScaleSetName: linux, runnerGroup: clients}}
    error: {message: {$regex: "linux-gha-rs.*exists"}}

  - name: The remedy
    only: own-namespace
    install: {chart: scale-set, name: second, namespace: clients, values: *second}
  - {only: own-namespace, expect: {scaleSets: {name: linux, session: true}, count: 2, within: 5m}}
