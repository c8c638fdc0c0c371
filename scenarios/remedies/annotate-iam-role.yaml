name: A listener can mount its secrets once its account has the role
tags: [remedies]
format: 2
cluster: {addons: [secrets-store, irsa]}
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
  - expect: {findings: {id: job-waiting, causes: warning-event, remedy: annotate-iam-role}, within: 15m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        resourceMeta:
          listenerServiceAccount:
            annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/listener"}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
