name: A runner that refuses to run as root starts as user 1001, or when it is allowed to
tags: [remedies]
format: 2
thresholds: {jobWaiting: 2m}
variants: {user: {}, variable: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {securityContext: {runAsUser: 0}}}}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: program-error, remedy: allow-run-as-root}, within: 15m}

  - name: The remedy
    only: user
    upgrade: {name: linux, values: {template: {spec: {securityContext: {runAsUser: 1001}}}}}
  - name: The remedy
    only: variable
    upgrade:
      name: linux
      values:
        template:
          spec:
            containers:
              - name: runner
                image: "ghcr.io/actions/actions-runner:latest"
                command: [/home/runner/run.sh]
                env: [{name: RUNNER_ALLOW_RUNASROOT, value: "1"}]

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
