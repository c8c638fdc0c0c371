name: A token that expires before the acknowledgement is renewed
description: >
  Before 0.9.2 only a poll renews it, and the listener exits.
tags: ["trait:refreshesSessionToAcknowledge"]
format: 2
variants:
  before: {arc: 0.9.1}
  after: {arc: 0.9.2}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {calls: {operation: acknowledge}, code: 401, times: 1}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - {only: before, expect: {calls: {operation: openSession}, count: 2}}
  - {only: after, expect: {calls: {operation: openSession}, count: 1}}
