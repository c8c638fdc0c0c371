name: A controller that may not list a kind exits, or hangs
description: >
  The caches of pods, accounts, runner sets and runners are filled before anything starts, with
  no time limit. For any other kind the controller exits after two minutes.
tags: [reconcilers]
format: 2
variants: {roles: {}, pods: {}}
steps:
  - install: {chart: controller}
  - only: roles
    revoke: {role: arc-gha-rs-controller, resource: roles, verbs: [list, watch]}
  - only: pods
    revoke: {role: arc-gha-rs-controller, resource: pods, verbs: [list, watch]}
  - install: {chart: scale-set, name: linux}
  - expect: {logs: {message: {$regex: "failed to list .* is forbidden"}}, within: 1m}
  - expect:
      logs: &timeout {message: {$contains: timed out waiting for cache}}
      count: 0
      for: 1m50s
  - {only: roles, expect: {logs: *timeout, within: 20s}}
  - {only: pods, expect: {logs: *timeout, count: 0, for: 1h}}
  - expect: {scaleSets: {}, count: 0}
