name: An evicted runner's pod is replaced once it is deleted, or by a later release
tags: [remedies]
format: 2
arc: 0.13.0
variants: {delete: {}, upgrade: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: evict}
  - expect:
      findings: {id: dead-slot, causes: [pod-not-replaced, fault-struck], remedy: delete-pod-or-upgrade}
      within: 15m
  - expect: {findings: {message: {$contains: "unlike 0.13.0, 0.13.1 and later"}}}

  - name: The remedy
    only: delete
    delete: {objects: {kind: Pod, namespace: arc-runners}}
  - name: The remedy
    only: upgrade
    upgrade: {name: arc, version: 0.13.1}

  - name: The result
    expect: {runners: {online: true}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
