name: A refused request goes through once a Role with the printed rule is bound
tags: [remedies]
format: 2
variants: {lacks-rule: {}, no-role: {}}
steps:
  - apply: {apiVersion: v1, kind: Namespace, metadata: {name: team}}
  - only: lacks-rule
    apply:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        metadata: {name: reader, namespace: team}
        rules: [{apiGroups: [""], resources: [pods], verbs: [list]}]
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: {name: reader, namespace: team}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
        subjects: [{kind: User, name: deployer}]
  - {as: deployer, apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: team}}, error: {code: 403}}
  - {only: lacks-rule, expect: {findings: {id: forbidden, causes: roles-lack-rule, remedy: bind-role}}}
  - {only: no-role, expect: {findings: {id: forbidden, causes: no-role-bound, remedy: bind-role}}}
  - expect: {findings: {message: {$contains: '{apiGroups: [""], resources: [configmaps], verbs: [get]}'}}}

  - name: The remedy
    apply:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        metadata: {name: printed, namespace: team}
        rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: {name: printed, namespace: team}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: printed}
        subjects: [{kind: User, name: deployer}]

  - name: The result
    expect: {findings: {}, count: 0}
