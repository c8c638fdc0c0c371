name: A work volume is provisioned once its claim names a class that exists
tags: [remedies]
format: 2
variants: {missing: {}, no-default: {cluster: {defaultStorageClass: false}}}
steps:
  - install: {chart: controller}
  - apply: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp3}, provisioner: ebs.csi.aws.com}
  - only: missing
    install:
      chart: scale-set
      name: linux
      values:
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim:
            accessModes: [ReadWriteOnce]
            resources: {requests: {storage: 1Gi}}
            storageClassName: gp4
  - only: no-default
    install:
      chart: scale-set
      name: linux
      values:
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - jobs: {runsOn: linux}
  - only: missing
    expect:
      findings: {id: job-waiting, causes: [claim-pending, storage-class-missing], remedy: name-storage-class}
      within: 15m
  - only: no-default
    expect:
      findings: {id: job-waiting, causes: [claim-pending, claim-has-no-class], remedy: name-storage-class}
      within: 15m

  - name: The remedy
    upgrade: {name: linux, values: {containerMode: {kubernetesModeWorkVolumeClaim: {storageClassName: gp3}}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
