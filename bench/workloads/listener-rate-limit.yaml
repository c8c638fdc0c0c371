name: The listener's own rate limit
description: >
  The listener patches a runner for each job that starts, and the runner set for each message, at no
  more than 5 requests a second once a first allowance is spent. No value of the chart raises that.
  The controller here has room to spare, so what grows with the rate of jobs is the listener stage.
  The same jobs over two scale sets have two listeners, and twice the limit. Run it with --warm-up 2m.
links: [https://github.com/actions/actions-runner-controller/issues/4554]
format: 2
# Fast answers from GitHub keep the controller, whose calls take turns, out of the way.
timings: {githubRequest: 20ms}
variants: {2-a-second: {}, 8-a-second: {}, 8-a-second-on-two: {}}
steps:
  - install:
      chart: controller
      values:
        flags: {runnerMaxConcurrentReconciles: 50, k8sClientRateLimiterQPS: 500, k8sClientRateLimiterBurst: 1000}
  - install: {chart: scale-set, name: linux}
  - {only: 8-a-second-on-two, install: {chart: scale-set, name: linux-2}}
  - wait: 2m
  # Three minutes of jobs stay within GitHub's limit of 1,500 registrations in 5 minutes.
  - {only: 2-a-second, jobs: {runsOn: linux, rate: 2/s, count: 360, duration: 20s}}
  - {only: 8-a-second, jobs: {runsOn: linux, rate: 8/s, count: 1440, duration: 20s}}
  - {only: 8-a-second-on-two, jobs: {runsOn: linux, rate: 4/s, count: 720, duration: 20s}}
  - {only: 8-a-second-on-two, jobs: {runsOn: linux-2, rate: 4/s, count: 720, duration: 20s}}
