name: A RunnerDeployment's initContainers and sidecarContainers come back empty
description: >
  Chart 0.12.7's CRDs list no properties for a container, yet require its name. The API server prunes
  each container to {}, and then refuses it for having no name. ARC's mutating webhook hides that:
  it reads the object into Go types and writes it back, which adds `name: ""`. Validation passes,
  storage prunes again, and the user is left with [{}] and no pod. Chart 0.13.0's CRDs list the
  properties. Helm never upgrades CRDs, so upgrading the chart alone does not help.
links: [https://github.com/actions/actions-runner-controller/pull/803]
tags: [reports]
format: 2
variants: {without-webhook: {}, reported: {}, upgraded-with-old-crds: {}, fixed: {}}
steps:
  - only: [without-webhook, reported, upgraded-with-old-crds]
    install: {chart: legacy, name: arc, version: 0.12.7}
  - {only: upgraded-with-old-crds, upgrade: {name: arc, version: 0.13.0}}
  - {only: fixed, install: {chart: legacy, name: arc, version: 0.13.0}}
  - name: Give the webhook time to start
    wait: 2m
  - {only: without-webhook, delete: {objects: {kind: MutatingWebhookConfiguration}}}

  - only: without-webhook
    apply: &deployment
      apiVersion: actions.summerwind.dev/v1alpha1
      kind: RunnerDeployment
      metadata: {name: build, namespace: default}
      spec:
        template:
          spec:
            repository: acme/app
            labels: [build]
            initContainers: [{name: warm-cache, image: alpine}]
            sidecarContainers: [{name: database, image: postgres}]
    error:
      code: 422
      message: {$regex: 'initContainers\[0\].name: Required value.*sidecarContainers\[0\].name: Required value'}
  - {only: [reported, upgraded-with-old-crds, fixed], apply: *deployment}
  - jobs: {runsOn: build}

  - only: &pruned [reported, upgraded-with-old-crds]
    expect:
      objects: {kind: RunnerDeployment}
      all: {spec: {template: {spec: {initContainers: {$exactly: [{}]}, sidecarContainers: {$exactly: [{}]}}}}}
  - only: *pruned
    expect:
      logs: {level: error, message: {$regex: 'Failed to create pod.*initContainers\[0\].name: Required value'}}
      within: 5m
  - only: *pruned
    expect: {jobs: {state: queued}, for: 1h}
  - only: *pruned
    expect:
      findings: {id: job-waiting, message: {$regex: 'initContainers.0..name: Required value'}}
  - only: *pruned
    expect:
      findings: {id: pruned-field, message: {$regex: 'runnerdeployments.*initContainers.0..image'}}

  - only: fixed
    expect:
      objects: {kind: Pod, namespace: default}
      all:
        spec:
          initContainers: [{name: warm-cache, image: alpine}]
          containers: [{name: runner}, {name: database, image: postgres}]
      within: 5m
  - only: fixed
    expect: {jobs: {result: succeeded}, within: 10m}
