name: From 0.15.0, deleting the listener registers a lost scale set again
tags: [remedies]
format: 2
arc: 0.15.0
thresholds: {jobWaiting: 2m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - fault: {forget: scaleSets}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: listener-restarting, remedy: register-lost-scale-set}, within: 5m}

  - name: The remedy
    delete: {objects: {kind: AutoscalingListener}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 2m}
  - expect: {findings: {}, count: 0, within: 20m}
