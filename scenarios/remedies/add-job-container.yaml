name: A job runs in the mode kubernetes-novolume once it has a container
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {containerMode: {type: kubernetes-novolume}}}
  - jobs: {runsOn: linux, container: false}
  - expect: {findings: {id: failed-job, causes: job-failed, remedy: add-job-container}, within: 15m}

  - name: The remedy
    jobs: {runsOn: linux, container: true}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
