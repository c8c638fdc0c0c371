name: A runner whose init container has failed stays Pending
description: >
  The pod is Failed, but its runner container never ended, and that is all that 0.13.0 looks at. So a
  passing fault of the container runtime costs a runner's place for good. Here the init container is
  killed once. From 0.13.1 any Failed pod is replaced.
links: [https://github.com/actions/actions-runner-controller/issues/4452]
tags: [library, "symptom:stuck-runner"]
format: 2
variants:
  before: {arc: 0.13.0}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {template: {spec: {initContainers: [{name: prepare, image: alpine, command: ["false"]}]}}}
  - jobs: {runsOn: linux}
  - expect: {objects: &pod {kind: Pod, namespace: arc-runners}, within: 5m, save: {first: metadata.uid}}

  - name: The symptom
    only: before
    expect: {objects: *pod, all: {metadata: {uid: {$saved: first}}, status: {phase: Failed}}, within: 1m, for: 11m}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: init-container-exited-silently}}
  - name: The fix
    only: after
    expect: {objects: *pod, all: {metadata: {uid: {$not: {$saved: first}}}}, within: 2m}
