name: An annotation that someone else removed is back once it is set again
tags: [remedies]
format: 2
steps:
  - apply: {apiVersion: v1, kind: ServiceAccount, metadata: {name: app}}
  - patch:
      objects: &account {kind: ServiceAccount, name: app}
      merge: &annotated {metadata: {annotations: {example.com/role: app}}}
  - apply:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: operator}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
      subjects: [{kind: User, name: operator}]
  - {as: operator, patch: {objects: *account, merge: {metadata: {annotations: null}}}}
  - expect: {findings: {id: dropped-annotation, causes: annotation-removed, remedy: annotate-at-source}}

  - name: The remedy
    patch: {objects: *account, merge: *annotated}

  - name: The result
    expect: {findings: {}, count: 0}
