name: A controller keeps its Lease once the API server answers in time
tags: [remedies]
format: 2
arc: 0.10.1
steps:
  - install: {chart: controller, values: {replicaCount: 2}}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - fault: {name: slow, requests: {verb: update, resource: leases, namespace: arc-systems}, delay: 11s}
  - expect: {findings: {id: restart-loop, causes: program-error, remedy: speed-up-api-server}, within: 30m}

  - name: The remedy
    heal: slow

  - name: The result
    expect: {findings: {id: restart-loop}, count: 0, within: 20m}
