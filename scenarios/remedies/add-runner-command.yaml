name: GitHub's runner image starts once it is given its command
tags: [remedies]
format: 2
thresholds: {jobWaiting: 2m}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:latest"}]}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: runner-has-no-command, remedy: add-runner-command}, within: 15m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        template:
          spec:
            containers:
              - {name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 2m}
  - expect: {findings: {}, count: 0, within: 20m}
