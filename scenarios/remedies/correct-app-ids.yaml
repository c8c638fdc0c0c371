name: An App signs in once its installation id has no line break
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      valuesFiles: [app-key.values]
      values: {githubConfigSecret: {github_app_id: "1", github_app_installation_id: "2\n"}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: correct-app-ids}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {githubConfigSecret: {github_app_installation_id: "2"}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
