name: A controller that waits out a long rate limit is not taken for idle
format: 2
arc: 0.15.1
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - fault: {calls: {operation: jitConfig}, code: 429, retryAfter: 1h, times: 1}
  - jobs: {runsOn: linux}
  - wait: 50m
  - expect: {findings: {id: job-waiting, causes: controller-error, message: {$contains: retry after 1h}}}
  - expect: {jobs: {result: succeeded}, within: 15m}
