name: A runner connects once its container is named `runner`
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {containers: [{name: main, image: "example.com/runner:1"}]}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: no-runner-container, remedy: name-runner-container}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {template: {spec: {containers: [{name: runner, image: "example.com/runner:1"}]}}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
