name: A listener has its objects, and gets back any that it loses
description: >
  The account, the Role and its binding are each made again when deleted. The Role is judged by
  the hash in its label, not by its rules.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller, values: {imagePullSecrets: [{name: registry}]}}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - expect:
      objects: {kind: Pod, labels: {app.kubernetes.io/component: runner-scale-set-listener}}
      all:
        metadata: {ownerReferences: [{kind: AutoscalingListener, controller: true}]}
        spec:
          restartPolicy: Never
          terminationGracePeriodSeconds: 60
          imagePullSecrets: [{name: registry}]
          containers: [{name: listener, command: [/ghalistener], ports: {$exists: false}}]
  - delete: {objects: &role {kind: Role, namespace: arc-runners, name: {$regex: -listener$}}}
  - delete:
      objects: &binding {kind: RoleBinding, namespace: arc-runners, name: {$regex: -listener$}}
  - delete: {objects: &account {kind: ServiceAccount, name: {$regex: -listener$}}}
  - expect: {objects: *account, within: 1m}
  - expect: {objects: *role, within: 1m}
  - expect: {objects: *binding, within: 1m}
  - patch: {objects: *role, merge: {rules: []}}
  - expect: {objects: *role, all: {$not: {rules: [{verbs: [patch]}]}}, for: 5m}
  - patch: {objects: *role, merge: {metadata: {labels: {role-policy-rules-hash: stale}}}}
  - expect:
      objects: *role
      all:
        rules:
          - {resources: [ephemeralrunnersets], resourceNames: [{$regex: ^linux-}], verbs: [patch]}
          - {resources: [ephemeralrunners, ephemeralrunners/status], verbs: [patch]}
      within: 1m
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
