name: An init container does not bring dind with it
description: >
  Chart 0.12.0 adds the Docker sidecar to any template that has init containers. Outside dind
  mode the volumes that it mounts do not exist, so every runner pod is refused.
links: [https://github.com/actions/actions-runner-controller/issues/4125]
tags: ["trait:chartStrayDindSidecar"]
format: 2
variants:
  before: {arc: 0.12.0}
  after: {arc: 0.12.1}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {initContainers: [{name: warm-cache, image: alpine}]}}
  - jobs: {runsOn: linux}
  - only: before
    expect:
      requests: {verb: create, resource: pods, code: 422, message: {$contains: 'Not found: "dind-sock"'}}
      within: 5m
  - only: after
    expect: {jobs: {result: succeeded}, within: 10m}
