name: An App signs in once its installation id is quoted
tags: [remedies]
format: 2
variants: {default: {}, older: {arc: 0.11.0}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      valuesFiles: [app-key.values]
      values: {githubConfigSecret: {github_app_id: 1234, github_app_installation_id: 12000000}}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [reconcile-error, id-in-exponent-form], remedy: quote-app-ids}
      within: 15m
  - expect: {findings: {message: {$contains: "1.2e+07"}}}

  - name: The remedy
    upgrade:
      name: linux
      values:
        githubConfigSecret: {github_app_id: "1234", github_app_installation_id: "12000000"}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
