name: Pods are admitted once the configuration of a webhook that is down is removed
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - apply:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata: {name: policy}
      webhooks:
        - name: policy.example.com
          sideEffects: None
          admissionReviewVersions: [v1]
          clientConfig: {service: {name: policy, namespace: default}}
          rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: pod-creation-refused, remedy: restore-webhook}, within: 15m}

  - name: The remedy
    delete: {objects: {kind: ValidatingWebhookConfiguration}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 20m}
  - expect: {findings: {}, count: 0, within: 20m}
