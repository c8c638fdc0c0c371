name: Runners on two nodes can share a volume that is ReadWriteMany
tags: [remedies]
format: 2
cluster: {nodes: [{name: pool, count: 2, cpu: "4"}]}
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: nfs}, provisioner: nfs.example.com}
      - apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: disk, namespace: arc-runners}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
      - apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: shared, namespace: arc-runners}
        spec: {storageClassName: nfs, accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            volumes: [{name: cache, persistentVolumeClaim: {claimName: disk}}]
            containers:
              - name: runner
                image: "example.com/runner:1"
                resources: {requests: {cpu: "3"}}
                volumeMounts: [{name: cache, mountPath: /cache}]
  - jobs: {runsOn: linux, duration: 2h}
  - expect: {jobs: {state: running}, within: 5m}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: warning-event, remedy: share-volume-or-node}, within: 15m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        template: {spec: {volumes: [{name: cache, persistentVolumeClaim: {claimName: shared}}]}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
