name: A container that only sleeps becomes a runner with the right command
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "example.com/runner:1", command: [sleep, infinity]}]}}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [runner-holds-slot, runner-never-connected], remedy: check-runner-command}
      within: 15m

  - name: The remedy
    upgrade:
      name: linux
      values:
        template:
          spec: {containers: [{name: runner, image: "example.com/runner:1", command: [/home/runner/run.sh]}]}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
