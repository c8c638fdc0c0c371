name: A scale set registers once its URL names an organization
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {githubConfigUrl: "https://github.com/"}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: correct-config-url}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {githubConfigUrl: "https://github.com/acme"}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
