name: An uninstall ends once a finalizer that is not ARC's is taken off
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - patch:
      objects: {kind: EphemeralRunnerSet}
      json: [{op: add, path: /metadata/finalizers/-, value: example.com/backup}]
  - uninstall: {name: linux}
  - expect:
      findings: {id: stuck-finalizer, causes: [waits-for-deletion, foreign-finalizer], remedy: start-finalizer-owner}
      within: 15m

  - name: The remedy
    patch: {objects: {kind: EphemeralRunnerSet}, merge: {metadata: {finalizers: null}}}

  - name: The result
    expect: {findings: {}, count: 0, within: 5m}
