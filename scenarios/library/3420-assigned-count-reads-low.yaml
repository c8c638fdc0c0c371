name: A job gets no runner when GitHub's count of assigned jobs reads low
description: >
  The listener does not count jobs. It asks for as many runners as GitHub's statistics say there are
  assigned jobs. If the message that assigns a job still says 0, no runner is made, and nothing puts
  that right until another message comes. ARC has done as it was told, and the finding says so.
links: [https://github.com/actions/actions-runner-controller/issues/3420]
tags: [library, "symptom:no-runner"]
format: 2
variants:
  oldest: {arc: 0.10.0}
  latest: {}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {calls: {operation: poll}, within: 5m}
  - fault: {assignedJobsSkew: -1, for: 1m}
  - jobs: {runsOn: linux}

  - name: The symptom, which outlasts the fault
    expect:
      objects: {kind: EphemeralRunner}
      within: 30m
      knownFailure: no release checks the statistics against the jobs that it has been told of
  - name: The cause
    expect: {findings: {id: job-waiting, causes: statistics-too-low, message: {$contains: GitHub's statistics}}}
  - expect: {logs: {level: error}, count: 0}

  - name: The next job brings fresh statistics
    jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, count: 2, within: 5m}
