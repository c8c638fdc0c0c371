name: The listener's ServiceAccount does not get the chart's annotations
description: >
  On EKS a pod gets an IAM role through an annotation on its ServiceAccount, and this listener needs
  one to mount a volume from AWS. The chart's `annotations` reach only the objects that the chart
  makes, and the listener's account is made by the controller. So the mount fails, the listener stays
  Pending, and jobs wait. Upgrading is not enough: 0.14 added a separate value,
  `resourceMeta.listenerServiceAccount`, which 0.13 ignores.
links: [https://github.com/actions/actions-runner-controller/issues/4293]
tags: ["symptom:no-listener"]
format: 2
cluster: {addons: [secrets-store, irsa]}
variants:
  reported:
    arc: 0.13.0
    set: &chart-wide
      linux.annotations: &role {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/listener"}
  same-values-on-0.14: {arc: 0.14.2, set: *chart-wide}
  new-value-on-0.13:
    arc: 0.13.0
    set: &targeted {linux.resourceMeta.listenerServiceAccount.annotations: *role}
  fixed: {arc: 0.14.0, set: *targeted}
steps:
  - install: {chart: controller}
  - apply:
      apiVersion: secrets-store.csi.x-k8s.io/v1
      kind: SecretProviderClass
      metadata: {name: certificates, namespace: arc-systems}
      spec: {provider: aws}
  - install:
      chart: scale-set
      name: linux
      values:
        listenerTemplate:
          spec:
            containers: [{name: listener, volumeMounts: [{name: store, mountPath: /mnt/store}]}]
            volumes:
              - name: store
                csi:
                  driver: secrets-store.csi.k8s.io
                  readOnly: true
                  volumeAttributes: {secretProviderClass: certificates}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: &broken [reported, same-values-on-0.14, new-value-on-0.13]
    expect:
      objects: &listener {kind: Pod, name: {$regex: "-listener$"}}
      all: {status: {phase: Pending}}
      within: 5m
      for: 1h
  - only: *broken
    expect: {objects: {kind: Event, reason: FailedMount, message: {$contains: IAM role}}}
  - only: *broken
    expect: {jobs: {runner: {$exists: false}}}
  - name: The annotation stops at the scale set
    only: [reported, same-values-on-0.14]
    expect: {objects: {kind: AutoscalingRunnerSet}, all: {metadata: {annotations: *role}}}
  - only: *broken
    expect:
      objects: {kind: ServiceAccount, name: {$regex: "-listener$"}}
      all: {metadata: {annotations: {$exists: false}}}
  - name: The cause
    only: *broken
    expect:
      findings: {id: job-waiting, message: {$regex: 'IAM role.*resourceMeta.listenerServiceAccount'}}

  - name: The remedy
    only: fixed
    expect:
      objects: *listener
      all: {spec: {containers: [{env: [{name: AWS_ROLE_ARN}]}]}, status: {phase: Running}}
      within: 5m
  - only: fixed
    expect: {jobs: {result: succeeded}, within: 10m}
