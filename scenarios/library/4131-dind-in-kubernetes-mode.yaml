name: Chart 0.12.0 adds dind to a scale set in the mode kubernetes
description: >
  The reporter's template has an init container that prepares the work volume, and the chart adds its
  dind sidecar to any template that has one. The volumes that dind mounts do not exist in this mode.
links: [https://github.com/actions/actions-runner-controller/issues/4131]
tags: [library, "symptom:stuck-runner"]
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
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 1Gi}}}
        template: {spec: {initContainers: [{name: prepare, image: alpine}]}}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: before
    expect: {objects: {kind: AutoscalingRunnerSet, spec: {template: {spec: {initContainers: [{name: dind}]}}}}}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: chart-adds-dind, message: {$contains: 'Not found: "dind-sock"'}}, within: 11m}
  - {name: The fix, only: after, expect: {jobs: {result: succeeded}, within: 5m}}
