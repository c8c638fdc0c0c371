name: A runner's pod that a full node rejects is never replaced
description: >
  The kubelet fails the pod as OutOfpods before it has any container status. Up to 0.13.0 the
  controller waits for that status, so the runner stays Pending and its job waits.
links: [https://github.com/actions/actions-runner-controller/issues/4168]
tags: [library, "symptom:stuck-runner"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {pods: {namespace: arc-runners}, do: reject}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: before
    expect: {objects: &rejected {kind: Pod, status: {reason: OutOfpods}}, within: 5m, for: 11m}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: pod-not-replaced, message: {$contains: OutOfpods}}}
  - {name: The remedy, only: before, delete: {objects: *rejected}}

  - expect: {jobs: {result: succeeded}, within: 5m}
