name: Throughput against runner workers
description: >
  Jobs come faster than the controller can make runners, so jobs/s shows its ceiling. On 0.13.1 more
  workers raise it. Since 0.14.0 the GitHub client makes one call at a time, so they hardly help. This
  is one burst: GitHub's limit on registrations would hold a longer stream to 5 jobs a second. Run
  it with --sweep arc.flags.runnerMaxConcurrentReconciles=1,2,10.
links: [https://github.com/actions/actions-runner-controller/issues/4460]
format: 2
variants:
  0.13.1: {arc: 0.13.1}
  0.14.2: {arc: 0.14.2}
steps:
  # At the default of 20 requests a second, that limit holds both releases back before anything else.
  - install: {chart: controller, values: {flags: {k8sClientRateLimiterQPS: 200, k8sClientRateLimiterBurst: 300}}}
  - install: {chart: scale-set, name: linux}
  - wait: 2m
  - jobs: {runsOn: linux, rate: 20/s, count: 600, duration: {min: 10s, max: 30s}}
