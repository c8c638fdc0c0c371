name: The controller's cache fills once a ClusterRole with the printed rule is bound
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - revoke: {role: arc-gha-rs-controller, resource: pods, verbs: [list, watch]}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: forbidden, causes: roles-lack-rule, remedy: bind-cluster-role}, within: 15m}

  - name: The remedy
    apply:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: {name: printed}
        rules: [{apiGroups: [""], resources: [pods], verbs: [list, watch]}]
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: {name: printed}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: printed}
        subjects: [{kind: ServiceAccount, name: arc-gha-rs-controller, namespace: arc-systems}]

  - name: The result
    expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {findings: {}, count: 0, within: 20m}
