name: A controller that has hung works again once it is restarted
tags: [remedies]
format: 2
variants: {scale-set: {}, legacy: {}}
steps:
  - {only: scale-set, install: {chart: controller}}
  - {only: scale-set, install: {chart: scale-set, name: linux}}
  - {only: scale-set, expect: {scaleSets: {session: true}, within: 5m}}
  - {only: legacy, install: {chart: legacy, name: arc, namespace: arc-systems}}
  - {only: legacy, wait: 2m}
  - {only: legacy, delete: {objects: {kind: MutatingWebhookConfiguration}}}
  - {only: legacy, delete: {objects: {kind: ValidatingWebhookConfiguration}}}
  - fault: {pods: {namespace: arc-systems, metadata: {ownerReferences: [{kind: ReplicaSet}]}}, do: hang}
  - wait: 1s
  - only: legacy
    apply:
      apiVersion: actions.summerwind.dev/v1alpha1
      kind: RunnerDeployment
      metadata: {name: linux, namespace: default}
      spec: {replicas: 1, template: {spec: {repository: acme/app, labels: [linux]}}}
  - jobs: {runsOn: linux}
  - only: scale-set
    expect:
      findings:
        id: job-waiting
        causes: [runners-missing, controller-idle, fault-struck]
        remedy: restart-controller
      within: 15m
  - only: legacy
    expect:
      findings: {id: job-waiting, causes: [legacy-no-runner, controller-idle], remedy: restart-controller}
      within: 15m

  - name: The remedy
    delete: {objects: {kind: Pod, namespace: arc-systems, metadata: {ownerReferences: [{kind: ReplicaSet}]}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
