name: A runner is scheduled once it no longer names a scheduler that is absent
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {schedulerName: batch}}}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: scheduler-absent, remedy: run-scheduler}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {template: {spec: {schedulerName: null}}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
