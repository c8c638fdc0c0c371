name: The webhook refuses runners that do not have exactly one scope
description: >
  A runner registers with one repository, organization or enterprise. The check is the controller's,
  so while that is down the API server refuses every RunnerDeployment, good or bad.
format: 2
variants: {v0.19: {}, v0.20: {}}
steps:
  - {install: {chart: legacy, version: 0.12.7}, only: v0.19}
  - {install: {chart: legacy, version: 0.13.0}, only: v0.20}
  - name: The controller has not started yet
    apply: &unscoped
      apiVersion: actions.summerwind.dev/v1alpha1
      kind: RunnerDeployment
      metadata: {name: build, namespace: default}
      spec: {template: {spec: {labels: [build]}}}
    error: {code: 500, message: {$contains: failed calling webhook}}
  - wait: 2m
  - apply: *unscoped
    error: {message: {$contains: "Spec needs enterprise, organization or repository"}}
  - apply:
      apiVersion: actions.summerwind.dev/v1alpha1
      kind: Runner
      metadata: {name: both, namespace: default}
      spec: {organization: acme, repository: acme/app}
    error: {message: {$contains: Spec cannot have many fields defined}}
