name: An image whose name is not valid is pulled once that is corrected
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "example.com/Team/runner:1"}]}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: container-waiting, remedy: correct-image-name}, within: 15m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "example.com/team/runner:1"}]}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
