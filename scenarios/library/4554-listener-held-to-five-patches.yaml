name: The listener falls behind when hundreds of jobs start together
description: >
  It patches a runner for each job that starts, and takes no other message meanwhile. After a burst
  of 300 it could send only five a second. From 0.15.0 it sends 50.
links: [https://github.com/actions/actions-runner-controller/issues/4554]
tags: [library, "symptom:slow"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 400, maxRunners: 400}}
  - expect: {runners: {online: true}, count: 400, within: 10m}
  - jobs: {runsOn: linux, count: 400, duration: 10m}
  - expect: {jobs: {state: running}, count: 400, within: 1m}

  - name: The symptom
    only: before
    expect:
      objects: {kind: EphemeralRunner, status: {jobId: {$exists: true}}}
      count: 400
      within: 12s
      knownFailure: the listener has client-go's default rate
  - name: The fix
    only: after
    expect: {objects: {kind: EphemeralRunner, status: {jobId: {$exists: true}}}, count: 400, within: 12s}
