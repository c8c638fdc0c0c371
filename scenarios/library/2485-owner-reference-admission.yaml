name: No runner is created where owner references need a right on finalizers
description: >
  OpenShift turns on an admission plug-in that lets a client block an owner's deletion only if it may
  update that owner's `finalizers`. Each EphemeralRunner blocks the deletion of its set, and early
  charts did not grant `ephemeralrunnersets/finalizers`. Every supported chart does, so this guards
  the fix, and then takes the right away to show the report.
links: [https://github.com/actions/actions-runner-controller/issues/2485]
tags: [library, "symptom:no-runner", guard]
format: 2
cluster: {admission: [OwnerReferencesPermissionEnforcement]}
variants:
  oldest-chart: {arc: 0.10.0}
  latest-chart: {}
  right-missing: {}
steps:
  - install: {chart: controller}
  - only: right-missing
    revoke: {role: arc-gha-rs-controller, resource: ephemeralrunnersets/finalizers, verbs: [patch, update]}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: right-missing
    expect: {objects: {kind: EphemeralRunner}, count: 0, for: 15m}
  - name: The cause
    only: right-missing
    expect: {findings: {id: job-waiting, message: {$contains: cannot set blockOwnerDeletion}}}
  - only: right-missing
    expect:
      findings: {id: forbidden, causes: roles-lack-rule, message: {$contains: "resources: [ephemeralrunnersets/finalizers], verbs: [update]"}}
  - name: The remedy
    only: right-missing
    grant: {role: arc-gha-rs-controller, resource: ephemeralrunnersets/finalizers, verbs: [update]}

  - expect: {jobs: {result: succeeded}, within: 20m}
  - expect: {findings: {}, count: 0}
