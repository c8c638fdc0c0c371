name: A runner starts once its root file system is writable
tags: [remedies]
format: 2
thresholds: {jobWaiting: 2m}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            containers:
              - name: runner
                image: "ghcr.io/actions/actions-runner:latest"
                command: [/home/runner/run.sh]
                securityContext: {readOnlyRootFilesystem: true}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: program-error, remedy: make-home-writable}, within: 15m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        template:
          spec:
            containers:
              - {name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
