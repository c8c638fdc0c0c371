name: A runner gets its pod once each container has an image
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "example.com/runner:1"}, {name: helper}]}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: runner-retries-exhausted, remedy: supply-field}, within: 15m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "example.com/runner:1"}, {name: helper, image: alpine}]}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
