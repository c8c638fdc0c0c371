name: A runner gets its pod once its ServiceAccount exists and it is made anew
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {serviceAccountName: builder}}}}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [runner-failed, runner-retries-exhausted], remedy: create-service-account}
      within: 15m

  - name: The remedy
    apply: {apiVersion: v1, kind: ServiceAccount, metadata: {name: builder, namespace: arc-runners}}
  - delete: {objects: {kind: EphemeralRunner}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
