name: Work that outlasts GitHub's limit on a job passes as two jobs
tags: [remedies]
format: 2
github: {jobTimeout: 10m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 12m}
  - expect: {findings: {id: failed-job, causes: job-failed, remedy: split-job}, within: 15m}

  - name: The remedy
    jobs: {runsOn: linux, count: 2, duration: 6m}

  - name: The result
    expect: {jobs: {result: succeeded}, count: 2, within: 10m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
