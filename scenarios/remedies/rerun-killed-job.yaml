name: A job that ARC ended passes when it is run again
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 1h}
  - expect: {objects: {kind: EphemeralRunner, status: {jobId: {$exists: true}}}, within: 5m}
  - delete: {objects: {kind: EphemeralRunner}}
  - patch:
      objects: {kind: EphemeralRunner}
      merge: {metadata: {finalizers: [ephemeralrunner.actions.github.com/finalizer]}}
  - expect:
      findings: {id: killed-job, causes: [job-failed, busy-pod-deleted], remedy: rerun-killed-job}
      within: 15m

  - name: The remedy
    jobs: {runsOn: linux}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {id: killed-job}, count: 1, all: {count: 1}}
