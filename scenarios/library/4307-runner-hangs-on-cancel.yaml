name: A runner that hangs as its job is canceled keeps its slot
description: >
  A runner should exit when its job is canceled. If it hangs instead, GitHub gives up on it after five
  minutes and removes its registration, but its pod stays Running. ARC removes a runner that has had a
  job only once its pod ends, so it takes this one for the runner of the next job, which waits.
links: [https://github.com/actions/actions-runner-controller/issues/4307]
tags: [library, "symptom:stuck-runner"]
format: 2
variants: {hangs: {}, exits: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 1}}
  - jobs: {runsOn: linux, duration: 30m}
  - expect: {objects: {kind: EphemeralRunner, status: {jobId: {$exists: true}}}, within: 5m}
  - {only: hangs, fault: {pods: {namespace: arc-runners}, runningJob: {id: 1}, do: hang}}
  - cancel: {jobs: {id: 1}}
  - expect: {runners: {}, count: 0, within: 6m}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: hangs
    expect:
      jobs: {id: 2, result: succeeded}
      within: 30m
      knownFailure: no release ends a runner whose job is over
  - name: The cause
    only: hangs
    expect:
      findings: {id: {$in: [job-waiting, dead-slot]}, causes: runner-did-not-exit, message: {$regex: "job 1 .*canceled.*has not exited"}}
      count: 2
  - {name: The remedy, only: hangs, delete: {objects: {kind: EphemeralRunner}}}

  - expect: {jobs: {id: 2, result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0}
