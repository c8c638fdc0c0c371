name: An image that cannot be pulled is, under its right name
tags: [remedies]
format: 2
steps:
  - fault: {image: "example.com/runer:1", do: failPull}
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "example.com/runer:1"}]}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: container-waiting, remedy: correct-image}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {template: {spec: {containers: [{name: runner, image: "example.com/runner:1"}]}}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
