name: A runner that hangs as it takes a job keeps its place for good
description: >
  GitHub fails the job after ten minutes and stops counting it, but the pod stays Running and ARC still
  counts the runner. So the next job seems to have one already, and waits.
links: [https://github.com/actions/runner/issues/4668]
tags: [library, "symptom:stuck-runner"]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {pods: {namespace: arc-runners}, runningJob: {id: 1}, do: hang}
  - jobs: {runsOn: linux}
  - expect: {jobs: {id: 1, result: failed, cause: {$contains: lost communication}}, within: 15m}
  - jobs: {runsOn: linux}

  - name: The symptom
    expect: {jobs: {id: 2, result: succeeded}, within: 11m, knownFailure: no release ends a runner whose job is over}
  - name: The cause
    expect: {findings: {id: job-waiting, causes: runner-did-not-exit}}

  - {name: The remedy, delete: {objects: {kind: EphemeralRunner}}}
  - expect: {jobs: {id: 2, result: succeeded}, within: 5m}
