name: Runners stick in deletion when the manager binding no longer names the controller
description: >
  Before it releases a deleted EphemeralRunner, ARC 0.10 lists the Secrets linked to it. The right to
  list comes from the scale-set chart's manager Role, so a default install is healthy. But when a
  scale set shares the controller's namespace, the controller's listener Role grants nearly all the
  same things there, except list. If the manager binding goes stale, as after renaming the
  controller's account, jobs keep running and every finished runner keeps its finalizer for ever.
  Granting list frees them, and so would a controller that deleted linked Secrets by name. From 0.11
  the list is made only for runners with container hooks.
links: [https://github.com/actions/actions-runner-controller/issues/4510]
format: 2
variants:
  default-install: {arc: 0.10.0}
  reported: {arc: 0.10.0}
  list-granted: {arc: 0.10.0}
  cleanup-by-name: {arc: 0.10.0, traits: {cleansUpByName: true}}
  later-release: {arc: 0.11.0}
steps:
  - install: {chart: controller, namespace: arc-system}
  - install: {chart: scale-set, name: linux, namespace: arc-system}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - name: The binding goes stale
    only: [reported, list-granted, cleanup-by-name, later-release]
    patch:
      objects: {kind: RoleBinding, name: linux-gha-rs-manager}
      json: [{op: replace, path: /subjects/0/name, value: renamed-controller}]
  - jobs: {runsOn: linux, count: 3}
  - expect: {jobs: {result: succeeded}, count: 3, within: 10m}

  - name: The symptom
    only: [reported, list-granted]
    expect:
      objects: {kind: EphemeralRunner, metadata: {deletionTimestamp: {$exists: true}}}
      count: {$gte: 3}
      all: {metadata: {finalizers: {$exactly: [ephemeralrunner.actions.github.com/finalizer]}}}
      within: 10m
      for: 1d
  - name: The cause
    only: [reported, list-granted]
    expect:
      requests: &refused {verb: list, resource: secrets, code: 403}
      all: {message: {$contains: 'cannot list resource "secrets" in API group "" in the namespace "arc-system"'}}
  - only: [reported, list-granted]
    expect:
      findings: {id: stuck-finalizer, message: {$regex: 'cannot list resource "secrets"'}}
  - only: [reported, list-granted]
    expect:
      findings: {id: forbidden, message: {$regex: 'names the ServiceAccount arc-system/renamed-controller'}}

  - name: The remedy
    only: list-granted
    grant: {role: arc-gha-rs-controller-listener, namespace: arc-system, resource: secrets, verbs: [list]}
  - name: Each runner is freed at its next retry, and those have slowed to one in 1000 s
    only: [default-install, list-granted, cleanup-by-name, later-release]
    expect: {objects: {kind: EphemeralRunner}, count: 0, within: 20m}
  - only: [default-install, cleanup-by-name, later-release]
    expect: {requests: *refused, count: 0}
