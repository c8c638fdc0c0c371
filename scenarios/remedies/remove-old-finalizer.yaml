name: A runner set from before a downgrade goes once its finalizer is taken off
tags: [remedies]
format: 2
arc: 0.15.1
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - upgrade: {name: arc, version: 0.14.2}
  - expect:
      findings: {id: stuck-finalizer, causes: runner-set-finalizer-renamed, remedy: remove-old-finalizer}
      within: 20m

  - name: The remedy
    patch: {objects: {kind: EphemeralRunnerSet}, merge: {metadata: {finalizers: null}}}

  - name: The result
    expect: {findings: {id: stuck-finalizer}, count: 0, within: 5m}
