name: A job is put down to ARC only if ARC ended it
description: >
  ARC spares a busy runner because its registration finalizer waits for GitHub. With that finalizer
  taken off, deleting the runner makes the controller delete the pod in mid-job. A pod that someone
  else deletes, or that crashes, fails its job too, but that is not ARC's doing.
tags: [findings]
format: 2
variants: {forced: {}, pod-deleted-by-hand: {}, crashed: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 1h}
  - expect: {objects: {kind: EphemeralRunner, status: {jobId: {$exists: true}}}, within: 5m}
  - {only: forced, delete: {objects: {kind: EphemeralRunner}}}
  - only: forced
    patch:
      objects: {kind: EphemeralRunner}
      merge: {metadata: {finalizers: [ephemeralrunner.actions.github.com/finalizer]}}
  - {only: pod-deleted-by-hand, delete: {objects: {kind: Pod, namespace: arc-runners}}}
  - {only: crashed, fault: {pods: {namespace: arc-runners}, do: crash}}
  - expect: {jobs: {result: failed}, within: 11m}
  - only: forced
    expect: {findings: {id: killed-job, message: {$regex: "job 1.*arc-gha-rs-controller deleted Pod"}}}
  - only: [pod-deleted-by-hand, crashed]
    expect: {findings: {id: killed-job}, count: 0}
