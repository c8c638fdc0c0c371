name: A listener outlives its tokens
description: >
  When the queue's token expires a poll gets 401, and the listener refreshes its session without
  restarting.
tags: [github]
format: 2
github: {queueTokenLifetime: 2m, adminTokenLifetime: 2m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - wait: 8m
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {calls: {operation: refreshSession, code: 200}, count: 3}
  - expect: {calls: {operation: openSession}, count: 1}
