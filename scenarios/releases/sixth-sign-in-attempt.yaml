name: A refused admin token is asked for six times, or five
description: >
  A new registration token can take a moment to work, so both clients retry a 401. Five refusals
  in a row are survived up to 0.13.1, and fail the reconcile from 0.14.0.
tags: ["trait:sixthSignInAttempt"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - fault: {calls: {operation: adminToken}, code: 401, times: 5}
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - only: before
    expect:
      logs: &failure {message: {$contains: failed to get actions service admin connection}}
      count: 0
  - only: after
    expect: {logs: *failure}
