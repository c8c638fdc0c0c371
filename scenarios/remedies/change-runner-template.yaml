name: A parked scale set starts again with a newer runner image
tags: [remedies]
format: 2
arc: 0.15.0
github: {minimumRunnerVersion: 2.335.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "example.com/runner:2.333.0"}]}}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [scale-set-parked, runner-image-too-old], remedy: change-runner-template}
      within: 15m

  - name: The remedy
    upgrade:
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "example.com/runner:2.335.0"}]}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
