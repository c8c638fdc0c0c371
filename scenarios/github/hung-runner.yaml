name: A runner that hangs stops renewing its job and its session
tags: [github]
format: 2
variants: {busy: {}, idle: {}, just-hung: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - {only: busy, jobs: {runsOn: linux, duration: 3h}}
  - {only: busy, fault: {pods: {namespace: arc-runners}, runningJob: {}, do: hang}}
  - {only: busy, expect: {jobs: {result: failed}, within: 11m}}

  - {only: [idle, just-hung], fault: {pods: {namespace: arc-runners}, do: hang}}
  - {only: idle, expect: {runners: {online: false}, within: 3m}}
  - {only: idle, expect: {findings: {id: dead-slot, causes: runner-hung}, within: 20m}}
  - {only: [idle, just-hung], jobs: {runsOn: linux}}
  - name: GitHub sends the job to the hung runner, and takes it back after a minute
    only: just-hung
    expect: {jobs: {state: running}, count: 0, for: 1m}
  - {only: [idle, just-hung], expect: {jobs: {result: succeeded}, within: 3m}}
