name: A refused admin token is asked for four times, or six
description: >
  A new registration token can take a moment to work, so a 401 is retried.
tags: ["trait:fourSignInAttempts"]
format: 2
variants:
  before: {arc: 0.9.3}
  after: {arc: 0.10.0}
steps:
  - fault: {calls: {operation: adminToken}, code: 401}
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {logs: {message: {$contains: unable to register runner after 3 retries}}, within: 5m}
  - {only: before, expect: {calls: {operation: adminToken}, count: 4}}
  - {only: after, expect: {calls: {operation: adminToken}, count: 6}}
