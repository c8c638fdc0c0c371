name: Without create on secrets, runners are registered but get no pod
description: >
  The controller keeps each runner's JIT config in a Secret. If its Role may not create one, jobs are
  assigned and wait, and only the controller's log says why. It retries by itself once it has the verb.
tags: [pitfalls]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - revoke: {role: linux-gha-rs-manager, namespace: arc-runners, resource: secrets, verbs: [create]}
  - jobs: {runsOn: linux}
  - expect: {requests: {verb: create, resource: secrets, namespace: arc-runners, code: 403}, within: 2m}
  - expect: {logs: {level: error, message: {$contains: 'cannot create resource "secrets"'}}, within: 1s}
  - expect: {objects: {kind: Pod, namespace: arc-runners}, count: 0, for: 15m}
  - expect: {jobs: {state: assigned}}
  - expect:
      findings: {id: job-waiting, message: {$regex: 'cannot create resource "secrets"'}}
  - expect:
      findings: {id: forbidden, message: {$regex: 'resources: .secrets., verbs: .create.'}}
  - grant: {role: linux-gha-rs-manager, namespace: arc-runners, resource: secrets, verbs: [create]}
  - expect: {jobs: {result: succeeded}, within: 1h}
