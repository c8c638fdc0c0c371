name: Chart 0.12.0 adds a second dind container to a template that has its own
description: >
  A misplaced `end` makes the chart add its dind sidecar to any template that has init containers,
  whatever the container mode. A dind template that is written by hand then has two, and is refused.
links:
  - https://github.com/actions/actions-runner-controller/issues/4125
  - https://github.com/actions/actions-runner-controller/issues/4127
  - https://github.com/actions/actions-runner-controller/issues/4156
tags: [library, "symptom:install-refused"]
format: 2
variants:
  before: {arc: 0.12.0}
  after: {arc: 0.12.1}
steps:
  - install: {chart: controller}
  - name: The symptom
    only: before
    install: &scale-set
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            initContainers:
              - {name: dind, image: "docker:dind", restartPolicy: Always, securityContext: {privileged: true}}
    error: {code: 422, message: {$regex: 'initContainers.*Duplicate value.*"dind"'}}

  - {name: The fix, only: after, install: *scale-set}
  - {only: after, jobs: {runsOn: linux}}
  - {only: after, expect: {jobs: {result: succeeded}, within: 5m}}
