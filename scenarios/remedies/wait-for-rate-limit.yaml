name: A listener whose token has spent its allowance starts with one that is not shared
tags: [remedies]
format: 2
github: {hourlyApiAllowance: 2}
thresholds: {jobWaiting: 1m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {calls: {operation: poll}, within: 5m}
  - fault: {pods: {name: {$regex: -listener$}}, do: crash}
  - wait: 3m
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: program-error, remedy: wait-for-rate-limit}, within: 5m}

  - name: The remedy
    upgrade: {name: linux, values: {githubConfigSecret: {github_token: ghp_other}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 3m}
  - expect: {findings: {}, count: 0, within: 20m}
