name: A namespace goes once the finalizer that nothing will remove is taken off its Secret
description: >
  Someone has taken the finalizers off the scale set and the chart's other objects, and missed the
  Secret.
tags: [remedies, dump]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - patch: {objects: {kind: Deployment}, merge: {spec: {replicas: 0}}}
  - wait: 1m
  - uninstall: {name: linux}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: &strip {metadata: {finalizers: null}}}
  - patch: {objects: {kind: EphemeralRunnerSet}, merge: *strip}
  - patch:
      objects: {kind: ServiceAccount, metadata: &held {finalizers: [actions.github.com/cleanup-protection]}}
      merge: *strip
  - patch: {objects: {kind: Role, metadata: *held}, merge: *strip}
  - patch: {objects: {kind: RoleBinding, metadata: *held}, merge: *strip}
  - delete: {objects: {kind: Namespace, name: arc-runners}}
  - wait: 11m
  - expect: {findings: {id: stuck-finalizer, causes: cleanup-finalizer-orphaned, remedy: remove-finalizer}}

  - name: The remedy
    patch: {objects: {kind: Secret, metadata: *held}, merge: *strip}

  - name: The result
    expect: {objects: {kind: Namespace, name: arc-runners}, count: 0, within: 1m}
  - expect: {findings: {id: stuck-finalizer}, count: 0}
