name: A listener that fails on a runner set that is gone works once it is replaced
tags: [remedies]
format: 2
thresholds: {jobWaiting: 2m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - delete: {objects: {kind: EphemeralRunnerSet}}
  - wait: 1m
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: listener-restarting, remedy: delete-stale-listener}, within: 5m}

  - name: The remedy
    delete: {objects: {kind: AutoscalingListener}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 2m}
  - expect: {findings: {}, count: 0, within: 20m}
