name: Two installs stop fighting once each has its own name at GitHub
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - install: {chart: scale-set, name: linux, namespace: other}
  - expect: {findings: {id: restart-loop, causes: scale-set-claimed-twice, remedy: rename-scale-set}, within: 5m}

  - name: The remedy
    uninstall: {name: linux, namespace: other}
  - uninstall: {name: linux, namespace: arc-runners}
  - wait: 1m
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {runner-scale-set-id: null}}}}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - install: {chart: scale-set, name: linux}
  - install: {chart: scale-set, name: other, namespace: other}

  - name: The result
    expect: {scaleSets: {session: true}, count: 2, within: 2m}
  - expect: {findings: {}, count: 0, within: 20m}
