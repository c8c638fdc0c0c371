name: A scale set registers once its Secret exists
tags: [remedies, dump]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: github}}
  - jobs: {runsOn: linux}
  - wait: 12m
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: create-credentials-secret}}

  - name: The remedy
    apply:
      apiVersion: v1
      kind: Secret
      metadata: {name: github, namespace: arc-runners}
      stringData: {github_token: ghp_example}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 20m}
  - expect: {findings: {}, count: 0, within: 20m}
