name: A registration whose reply was lost is removed and made again
description: >
  The controller did not hear that its first request succeeded, so the second finds the name
  taken. It removes that runner, which is its own, and asks again.
tags: [reconcilers]
format: 2
variants: {config-in-status: {arc: 0.12.1}, config-in-secret: {arc: 0.14.2}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {calls: {operation: jitConfig}, loseReply: true, times: 1}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {calls: {operation: jitConfig, code: 409}, count: 1}
  - expect: {calls: {operation: findRunner}, count: 1}
  - expect: {runners: {}, count: 0, within: 1m}
