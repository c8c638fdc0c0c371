name: A job's container runs in a workflow pod, which is cleaned up afterwards
tags: [containers]
format: 2
variants:
  kubernetes: {}
  novolume: {set: {linux.containerMode: {type: kubernetes-novolume}}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - jobs: {runsOn: linux, container: {image: "node:24", credentials: true}}
  - expect:
      objects: {kind: Pod, name: {$regex: -workflow$}, status: {phase: Running}, spec: {containers: [{image: "node:24"}]}}
      within: 3m
  - expect: {objects: {kind: Secret, type: kubernetes.io/dockerconfigjson}, count: 1}
  - expect: {requests: {verb: create, resource: pods, subresource: "", user: {$contains: linux-gha-rs-kube-mode}}, count: 1}
  - {only: kubernetes, expect: {objects: {kind: PersistentVolumeClaim, status: {phase: Bound}}, count: 1}}
  - expect: {jobs: {result: succeeded}, within: 3m}
  - expect: {objects: {kind: Pod, name: {$regex: -workflow$}}, count: 0}
  - expect: {objects: {kind: Secret, type: kubernetes.io/dockerconfigjson}, count: 0}
  - {only: kubernetes, expect: {objects: {kind: PersistentVolume}, count: 0, within: 1m}}
  - {only: novolume, expect: {objects: {kind: PersistentVolume}, count: 0, for: 1m}}
  - expect: {findings: {id: {$not: ignored-value}}, count: 0}
