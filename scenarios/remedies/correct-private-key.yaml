name: An App signs in once its Secret has the whole key
tags: [remedies]
format: 2
variants: {default: {}, older: {arc: 0.11.0}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        githubConfigSecret:
          github_app_id: "1"
          github_app_installation_id: "2"
          github_app_private_key: part of a key
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: correct-private-key}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, valuesFiles: [app-key.values]}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
