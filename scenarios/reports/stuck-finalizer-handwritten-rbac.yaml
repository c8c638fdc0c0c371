name: Runner sets pile up when hand-written RBAC cannot list Secrets
description: >
  This scale set is applied without its chart, in the controller's namespace. Its author granted what
  the controller visibly lacked, which is to manage Roles and bindings; the controller's own listener
  Role covers the rest, except listing Secrets. ARC 0.10 needs that list to release a deleted
  EphemeralRunner, so every finished runner sticks. An EphemeralRunnerSet waits for its runners, so
  each change of template leaves one more set terminating. Granting list clears them all, and a
  controller that deleted linked Secrets by name would never have needed it.
links: [https://github.com/actions/actions-runner-controller/issues/4510]
tags: ["symptom:left-behind"]
format: 2
variants:
  reported: {arc: 0.10.0}
  list-granted: {arc: 0.10.0}
  cleanup-by-name: {arc: 0.10.0, traits: {cleansUpByName: true}}
steps:
  - install: {chart: controller, namespace: arc-system}
  - apply:
      - apiVersion: v1
        kind: Secret
        metadata: {name: github, namespace: arc-system}
        stringData: {github_token: ghp_example}
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        metadata: {name: handwritten, namespace: arc-system}
        rules:
          - apiGroups: [rbac.authorization.k8s.io]
            resources: [roles, rolebindings]
            verbs: [create, delete, get, patch, update]
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: {name: handwritten, namespace: arc-system}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: handwritten}
        subjects: [{kind: ServiceAccount, name: arc-gha-rs-controller, namespace: arc-system}]
      - apiVersion: actions.github.com/v1alpha1
        kind: AutoscalingRunnerSet
        metadata: {name: linux, namespace: arc-system, labels: {app.kubernetes.io/version: 0.10.0}}
        spec:
          githubConfigUrl: https://github.com/acme
          githubConfigSecret: github
          template:
            spec:
              restartPolicy: Never
              containers: [{name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}]

  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, count: 1, within: 10m}
  - patch:
      objects: &scale-set {kind: AutoscalingRunnerSet, name: linux}
      merge: {spec: {template: {metadata: {labels: {revision: "2"}}}}}
  - wait: 5m
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, count: 2, within: 10m}
  - patch: {objects: *scale-set, merge: {spec: {template: {metadata: {labels: {revision: "3"}}}}}}

  - name: The symptom
    only: [reported, list-granted]
    expect:
      objects: {kind: EphemeralRunnerSet, metadata: {deletionTimestamp: {$exists: true}}}
      count: 2
      within: 5m
      for: 1d
  - name: The cause
    only: [reported, list-granted]
    expect: {logs: {level: error, message: {$contains: 'cannot list resource "secrets"'}}}
  - only: [reported, list-granted]
    expect:
      findings: {id: stuck-finalizer, message: {$regex: 'cannot list resource "secrets"'}}
  - name: The cause, as a rule to add
    only: [reported, list-granted]
    expect:
      findings: {id: forbidden, causes: roles-lack-rule, message: {$regex: 'resources: .secrets., verbs: .list.'}}

  - name: The remedy
    only: list-granted
    grant: {role: handwritten, namespace: arc-system, resource: secrets, verbs: [list]}
  - only: [list-granted, cleanup-by-name]
    expect:
      objects: {kind: EphemeralRunnerSet}
      count: 1
      all: {spec: {ephemeralRunnerSpec: {metadata: {labels: {revision: "3"}}}}}
      within: 20m
  - only: [list-granted, cleanup-by-name]
    expect: {objects: {kind: EphemeralRunner}, count: 0}
