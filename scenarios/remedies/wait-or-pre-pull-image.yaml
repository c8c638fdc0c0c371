name: A controller whose image is slow to pull only needs time
tags: [remedies]
format: 2
timings: {imagePull: 12m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [controller-not-running, pod-starting], remedy: wait-or-pre-pull-image}
      within: 15m

  - name: The remedy
    wait: 30m

  - name: The result
    expect: {findings: {}, count: 0}
