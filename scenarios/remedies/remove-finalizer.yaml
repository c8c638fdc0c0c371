name: The chart's objects go once the finalizer that nothing will remove is taken off
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - uninstall: {name: arc}
  - wait: 1m
  - uninstall: {name: linux}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: &strip {metadata: {finalizers: null}}}
  - expect:
      findings: {id: stuck-finalizer, causes: cleanup-finalizer-orphaned, remedy: remove-finalizer}
      within: 15m

  - name: The remedy
    patch:
      objects: {kind: Secret, metadata: &held {finalizers: [actions.github.com/cleanup-protection]}}
      merge: *strip
  - patch: {objects: {kind: ServiceAccount, metadata: *held}, merge: *strip}
  - patch: {objects: {kind: Role, metadata: *held}, merge: *strip}
  - patch: {objects: {kind: RoleBinding, metadata: *held}, merge: *strip}

  - name: The result
    expect: {findings: {remedy: remove-finalizer}, count: 0, within: 1m}
