name: A listener whose runner set was deleted works once it is replaced
tags: [remedies]
format: 2
arc: 0.9.0
thresholds: {jobWaiting: 1s}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {calls: {operation: poll}, within: 5m}
  - delete: {objects: {kind: EphemeralRunnerSet}}
  - wait: 1m
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: listener-runner-set-gone, remedy: delete-listener}, within: 1m}

  - name: The remedy
    delete: {objects: {kind: AutoscalingListener}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 2m}
  - expect: {findings: {}, count: 0, within: 20m}
