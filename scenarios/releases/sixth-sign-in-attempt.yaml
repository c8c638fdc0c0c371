name: A refused admin token is asked for six times, or five
description: >
  A new registration token can take a moment to work, so both clients retry a 401. Up to 0.13.1
  there is a sixth attempt, but every retry has lost its body, so that fails the reconcile too.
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
  - expect: {logs: {message: {$contains: failed to get actions service admin connection}}}
  - {only: before, expect: {calls: {operation: adminToken, code: 422}, count: 1}}
  - {only: after, expect: {calls: {operation: adminToken, code: 422}, count: 0}}
