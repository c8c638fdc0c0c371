name: The controller can make the listener's Role once it holds those rules itself
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - revoke: &rule {role: arc-gha-rs-controller, resource: ephemeralrunners, verbs: [patch]}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: forbidden, causes: api-request-refused, remedy: grant-escalation}, within: 15m}

  - name: The remedy
    grant: *rule

  - name: The result
    expect: {jobs: {result: succeeded}, within: 20m}
  - expect: {findings: {}, count: 0, within: 20m}
