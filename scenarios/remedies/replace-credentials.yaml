name: A listener starts once its revoked token is replaced
tags: [remedies, dump]
format: 2
thresholds: {jobWaiting: 2m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: {github_token: ghp_old}}}
  - expect: {calls: {operation: poll}, within: 5m}
  - fault: {revokeToken: ghp_old}
  - jobs: {runsOn: linux}
  - wait: 4m
  - expect:
      findings:
        id: job-waiting
        causes: [listener-restarting, program-error, fault-struck]
        remedy: replace-credentials
      within: 1m

  - name: The remedy
    upgrade: {name: linux, values: {githubConfigSecret: {github_token: ghp_new}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 3m}
  - expect: {findings: {}, count: 0, within: 20m}
