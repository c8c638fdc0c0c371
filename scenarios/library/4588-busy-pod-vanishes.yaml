name: The replacement for a busy pod that vanished holds the slot and can never work
description: >
  When a spot machine is taken away, its pods go with no final status. ARC sees a runner with no pod
  and makes another, with the same single-use credentials, which the first pod spent on its job. GitHub
  fails that job after 10 minutes. The new pod looks healthy, but only retries until it gives up an
  hour later, and until then it counts as the runner for the next job. `arcsim explore` finds it
  unaided, and the binaries of 0.14.2 confirm it.
links: [https://github.com/actions/actions-runner-controller/issues/4588]
tags: [library, "symptom:stuck-runner"]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 1}}
  - jobs: {runsOn: linux, duration: 30m}
  - expect: {objects: {kind: EphemeralRunner, status: {jobId: {$exists: true}}}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, runningJob: {id: 1}, do: vanish}
  - expect: {jobs: {id: 1, result: failed, cause: {$contains: lost communication}}, within: 11m}
  - jobs: {runsOn: linux}

  - name: The symptom
    expect:
      jobs: {id: 2, result: succeeded}
      within: 30m
      knownFailure: no release checks whether a runner with no pod has already had its job
  - expect: {objects: {kind: Pod, namespace: arc-runners}, count: 1, all: {status: {phase: Running}}}
  - name: The cause
    expect:
      findings: {id: {$in: [job-waiting, dead-slot]}, causes: jit-config-spent, message: {$contains: credentials were spent on job 1}}
      count: 2

  - name: The pod gives up at last
    expect: {jobs: {id: 2, result: succeeded}, within: 30m}
  - expect: {findings: {}, count: 0}
