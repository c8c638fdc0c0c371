name: A runner that 0.12.0 does not retry works once it is deleted, or on the next release
tags: [remedies]
format: 2
arc: 0.12.0
variants: {delete: {}, upgrade: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - delete: {objects: {kind: Pod, namespace: arc-runners}}
  - expect:
      findings:
        id: dead-slot
        causes: [runner-has-no-pod, pod-not-retried, earlier-pod-deleted]
        remedy: upgrade-or-delete-runner
      within: 15m

  - name: The remedy
    only: delete
    delete: {objects: {kind: EphemeralRunner}}
  - name: The remedy
    only: upgrade
    uninstall: {name: linux}
  - only: upgrade
    expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - only: upgrade
    applyCrds: {version: 0.12.1}
  - only: upgrade
    upgrade: {name: arc, version: 0.12.1}
  - only: upgrade
    wait: 2m
  - only: upgrade
    install: {chart: scale-set, name: linux, version: 0.12.1, values: {minRunners: 1}}

  - name: The result
    expect: {runners: {online: true}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
