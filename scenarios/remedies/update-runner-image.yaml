name: Runners that GitHub turns away connect with a newer image
tags: [remedies]
format: 2
github: {minimumRunnerVersion: 2.330.0}
thresholds: {jobWaiting: 3m}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "example.com/runner:2.320.0"}]}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: pods-end-early, remedy: update-runner-image}, within: 15m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "example.com/runner:2.330.0"}]}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {id: {$in: [job-waiting, restart-loop]}}, count: 0, within: 20m}
