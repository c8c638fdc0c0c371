name: A job that was assigned late only needs time
tags: [remedies]
format: 2
timings: {assign: 11m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: job-just-assigned, remedy: wait-for-runner}, within: 15m}

  - name: The remedy
    wait: 1m

  - name: The result
    expect: {findings: {}, count: 0}
