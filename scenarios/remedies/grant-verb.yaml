name: The controller goes on once it has the verb that it lacked
tags: [remedies, dump]
format: 2
variants: {secret: {}, cache: {}, listener: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - only: secret
    revoke: &secret {role: linux-gha-rs-manager, namespace: arc-runners, resource: secrets, verbs: [get]}
  - {only: cache, revoke: &cache {role: arc-gha-rs-controller, resource: pods, verbs: [list, watch]}}
  - only: listener
    revoke: &listener {role: linux-gha-rs-manager, namespace: arc-runners, resource: roles, verbs: [create]}
  - jobs: {runsOn: linux}
  - wait: 12m
  - only: secret
    expect: {findings: {id: job-waiting, causes: [reconcile-error, api-request-refused], remedy: grant-verb}}
  - {only: cache, expect: {findings: {id: job-waiting, causes: controller-request-refused, remedy: grant-verb}}}
  - {only: listener, expect: {findings: {id: job-waiting, causes: listener-has-no-pod, remedy: grant-verb}}}

  - name: The remedy
    only: secret
    grant: *secret
  - name: The remedy
    only: cache
    grant: *cache
  - name: The remedy
    only: listener
    grant: *listener

  - name: The result
    expect: {jobs: {result: succeeded}, within: 20m}
  - expect: {findings: {}, count: 0, within: 20m}
