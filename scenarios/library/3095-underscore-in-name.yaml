name: A scale set whose name has an underscore cannot be installed
description: >
  The chart makes the names of its objects from runnerScaleSetName, and Kubernetes allows no
  underscore in those. From 0.13.0 it writes a hyphen there. The report is older than 0.9.0.
links: [https://github.com/actions/actions-runner-controller/issues/3095]
tags: [library, "symptom:install-refused"]
format: 2
variants:
  before: {arc: 0.9.0}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - name: The symptom
    only: before
    install: &scale-set {chart: scale-set, name: linux, values: {runnerScaleSetName: x86_64}}
    error: {code: 422, message: {$regex: "x86_64.*RFC 1123"}}

  - {name: The fix, only: after, install: *scale-set}
  - {only: after, jobs: {runsOn: x86_64}}
  - {only: after, expect: {jobs: {result: succeeded}, within: 5m}}
