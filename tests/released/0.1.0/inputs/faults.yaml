name: Faults, and a finding
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {colour: blue}}}}
  - fault: {requests: {verb: create, resource: pods, namespace: arc-runners}, code: 500, times: 1}
  - fault: {calls: {operation: jitConfig}, delay: 5s, times: 1}
  - fault: {pods: {runningJob: {id: 1}}, do: crash, exitCode: 2}
  - fault: {name: slow, calls: {operation: removeRunner}, delay: 1s, optional: true}
  - jobs: {runsOn: linux, count: 2, every: 5m}
  - expect: {jobs: {id: 1, result: failed}, within: 1h}
  - heal: slow
  - expect: {jobs: {id: 2, result: succeeded}, within: 1h}
  - expect: {findings: {id: pruned-field}}
