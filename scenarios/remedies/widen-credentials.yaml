name: A scale set registers with a token for its own organization
tags: [remedies]
format: 2
github: {tokenScopes: {ghp_narrow: acme/app}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: {github_token: ghp_narrow}}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: widen-credentials}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {githubConfigSecret: {github_token: ghp_wide}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
