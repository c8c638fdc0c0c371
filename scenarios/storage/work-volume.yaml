name: A runner waits for a work volume that cannot be made
tags: [storage]
format: 2
thresholds: {jobWaiting: 1m}
variants:
  missing-class: {set: {linux.containerMode.kubernetesModeWorkVolumeClaim.storageClassName: gp4}}
  no-default-class: {cluster: {defaultStorageClass: false}}
  shared-disk: {set: {linux.containerMode.kubernetesModeWorkVolumeClaim.accessModes: [ReadWriteMany]}}
  no-local-volume: {set: {linux.containerMode.kubernetesModeWorkVolumeClaim.storageClassName: local}}
steps:
  - install: {chart: controller}
  - apply: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - jobs: {runsOn: linux}
  - expect: {objects: {kind: PersistentVolumeClaim, status: {phase: Pending}}, within: 1m, for: 2m}
  - {only: missing-class, expect: {findings: {id: job-waiting, message: {$contains: there is no StorageClass gp4}}}}
  - {only: no-default-class, expect: {findings: {id: job-waiting, causes: claim-has-no-class}}}
  - {only: shared-disk, expect: {findings: {id: job-waiting, message: {$contains: ask for ReadWriteOnce}}}}
  - {only: no-local-volume, expect: {findings: {id: job-waiting, message: {$contains: add a PersistentVolume}}}}

  - name: The remedy
    only: missing-class
    apply: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp4}, provisioner: ebs.csi.aws.com}
  - only: [no-default-class, shared-disk]
    apply: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: nfs}, provisioner: nfs.example.com}
  - only: [no-default-class, shared-disk]
    upgrade: {name: linux, values: {containerMode: {kubernetesModeWorkVolumeClaim: {storageClassName: nfs}}}}
  - only: no-local-volume
    apply:
      apiVersion: v1
      kind: PersistentVolume
      metadata: {name: disk}
      spec:
        storageClassName: local
        capacity: {storage: 10Gi}
        accessModes: [ReadWriteOnce]
        local: {path: /mnt/disk}
        nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]}]}}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - {only: no-local-volume, expect: {objects: {kind: PersistentVolume, status: {phase: Released}}, within: 1m}}
