name: The hook can make its pod under the chart's own ServiceAccount
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode: {type: kubernetes-novolume}
        template: {spec: {serviceAccountName: default}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: failed-job, causes: job-failed, remedy: grant-hook-permissions}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {template: {spec: {serviceAccountName: null}}}}
  - wait: 1m

  - name: The result
    jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
