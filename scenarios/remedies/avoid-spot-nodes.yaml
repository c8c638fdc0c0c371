name: A long job passes once it is kept off spot nodes
tags: [remedies]
format: 2
cluster: {nodes: [{name: system, labels: {pool: system}}, {name: spot, min: 0, max: 2, labels: {pool: spot}}]}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {nodeSelector: {pool: spot}}}}}
  - fault: {pods: {spec: {nodeSelector: {pool: spot}}}, runningJob: {}, do: reclaim, times: 2}
  - jobs: {runsOn: linux, duration: 10m}
  - expect:
      findings: {id: failed-job, causes: [node-reclaimed, fault-struck], remedy: avoid-spot-nodes}
      within: 15m

  - name: The remedy
    upgrade: {name: linux, values: {template: {spec: {nodeSelector: {pool: system}}}}}

  - name: The result
    wait: 20m
  - jobs: {runsOn: linux, duration: 10m}
  - expect: {jobs: {result: succeeded}, within: 15m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
