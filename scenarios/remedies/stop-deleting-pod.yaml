name: A runner stays up once nothing deletes its pod
tags: [remedies]
format: 2
thresholds: {restarts: 2}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - delete: &sweep {objects: {kind: Pod, namespace: arc-runners}}
  - wait: 1m
  - delete: *sweep
  - expect: {findings: {id: restart-loop, causes: pod-deleted, remedy: stop-deleting-pod}, within: 2m}

  - name: The remedy
    wait: 11m

  - name: The result
    expect: {findings: {}, count: 0}
