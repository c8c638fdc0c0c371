name: A claim that a runner uses outlives its deletion, and its volume goes with it
tags: [storage]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            volumes: [{name: cache, persistentVolumeClaim: {claimName: cache}}]
            containers: [{name: runner, image: "example.com/runner:1", volumeMounts: [{name: cache, mountPath: /cache}]}]
  - apply:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: cache, namespace: arc-runners}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - jobs: {runsOn: linux, duration: 5m}
  - expect: {jobs: {state: running}, within: 3m}
  - delete: {objects: {kind: PersistentVolumeClaim}}
  - expect: {objects: {kind: PersistentVolumeClaim, metadata: {deletionTimestamp: {$exists: true}}}, for: 4m}
  - expect: {objects: {kind: PersistentVolume}, count: 0, within: 2m}
  - expect: {jobs: {result: succeeded}}
