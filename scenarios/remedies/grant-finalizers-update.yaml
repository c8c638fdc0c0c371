name: The controller can own its objects once it may update their owner's finalizers
tags: [remedies]
format: 2
cluster: {admission: [OwnerReferencesPermissionEnforcement]}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - revoke: &rule {role: arc-gha-rs-controller, resource: autoscalingrunnersets/finalizers, verbs: [update]}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: grant-finalizers-update}, within: 15m}

  - name: The remedy
    grant: *rule

  - name: The result
    expect: {jobs: {result: succeeded}, within: 20m}
  - expect: {findings: {}, count: 0, within: 20m}
