name: Runners get their pods once the field that is not valid is corrected
tags: [remedies]
format: 2
variants: {scale-set: {}, legacy: {}}
steps:
  - {only: scale-set, install: {chart: controller}}
  - {only: scale-set, install: {chart: scale-set, name: linux, values: {template: {spec: {hostname: Not_Valid}}}}}
  - {only: legacy, install: {chart: legacy}}
  - {only: legacy, wait: 2m}
  - only: legacy
    apply:
      apiVersion: actions.summerwind.dev/v1alpha1
      kind: RunnerDeployment
      metadata: {name: linux, namespace: default}
      spec:
        template:
          spec:
            repository: acme/app
            labels: [linux]
            serviceAccountName: default
            nodeSelector: {pool: "not valid"}
  - jobs: {runsOn: linux}
  - only: scale-set
    expect: {findings: {id: job-waiting, causes: runner-retries-exhausted, remedy: correct-field}, within: 15m}
  - only: legacy
    expect:
      findings: {id: job-waiting, causes: [legacy-runner-offline, pod-creation-refused], remedy: correct-field}
      within: 15m

  - name: The remedy
    only: scale-set
    upgrade: {name: linux, values: {template: {spec: {hostname: valid}}}}
  - name: The remedy
    only: legacy
    patch: {objects: {kind: RunnerDeployment}, merge: {spec: {template: {spec: {nodeSelector: null}}}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
