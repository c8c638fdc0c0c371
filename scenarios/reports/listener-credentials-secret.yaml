name: A credentials Secret that only the listener's own mount would create never appears
description: >
  The Secrets Store driver copies a secret from AWS into a Kubernetes Secret only while some pod mounts
  it. Here that pod is meant to be the listener. But the controller reads the credentials before it
  registers the scale set, long before it makes a listener, so each waits for the other. No release
  changes that, not even with the right annotation. The remedy is to have another pod do the mounting.
links: [https://github.com/actions/actions-runner-controller/issues/4293]
format: 2
cluster: {addons: [secrets-store, irsa]}
variants:
  reported: {arc: 0.13.0}
  latest: {arc: 0.14.2}
  mounted-by-another-pod: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - apply:
      apiVersion: secrets-store.csi.x-k8s.io/v1
      kind: SecretProviderClass
      metadata: {name: github, namespace: arc-systems}
      spec:
        provider: aws
        secretObjects:
          - {secretName: github, type: Opaque, data: [{objectName: github-token, key: github_token}]}
  - install:
      chart: scale-set
      name: linux
      namespace: arc-systems
      values:
        githubConfigSecret: github
        resourceMeta:
          listenerServiceAccount:
            annotations: &role {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/github"}
        listenerTemplate:
          spec:
            containers: [{name: listener, volumeMounts: &mounts [{name: store, mountPath: /mnt/store}]}]
            volumes: &volumes
              - name: store
                csi:
                  driver: secrets-store.csi.k8s.io
                  readOnly: true
                  volumeAttributes: {secretProviderClass: github}
  - jobs: {runsOn: linux}

  - name: The symptom
    expect: {objects: {kind: AutoscalingListener}, count: 0, for: 1h}
  - expect: {jobs: {state: queued}}
  - name: The cause
    expect: {requests: {verb: get, resource: secrets, name: github}, all: {code: 404}}
  - expect:
      findings: {id: job-waiting, message: {$regex: 'failed to get kubernetes secret.*arc-systems/github'}}

  - name: The remedy
    only: mounted-by-another-pod
    apply:
      - apiVersion: v1
        kind: ServiceAccount
        metadata: {name: secret-sync, namespace: arc-systems, annotations: *role}
      - apiVersion: v1
        kind: Pod
        metadata: {name: secret-sync, namespace: arc-systems}
        spec:
          serviceAccountName: secret-sync
          containers: [{name: pause, image: "registry.k8s.io/pause:3.10", volumeMounts: *mounts}]
          volumes: *volumes
  - name: Secrets trigger nothing, so this waits for the controller's next retry
    only: mounted-by-another-pod
    expect: {jobs: {result: succeeded}, within: 30m}
