name: A job of another organization runs once githubConfigUrl covers it
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, repository: other/app}
  - expect: {findings: {id: job-waiting, causes: job-not-assigned, remedy: check-repository-scope}, within: 15m}

  - name: The remedy
    uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - install: {chart: scale-set, name: linux, values: {githubConfigUrl: "https://github.com/other"}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
