name: A disk that is made before its pod is placed can be in the wrong zone
tags: [storage]
format: 2
thresholds: {jobWaiting: 1m}
cluster:
  nodes:
    - {name: system, labels: {topology.kubernetes.io/zone: a}}
    - {name: runners, min: 0, max: 1, labels: {topology.kubernetes.io/zone: b, pool: runners}}
variants:
  immediate: {}
  first-consumer: {set: {linux.containerMode.kubernetesModeWorkVolumeClaim.storageClassName: standard}}
steps:
  - install: {chart: controller}
  - apply: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp3}, provisioner: ebs.csi.aws.com}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {nodeSelector: {pool: runners}}}
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], storageClassName: gp3, resources: {requests: {storage: 1Gi}}}
  - jobs: {runsOn: linux}
  - {only: immediate, expect: {findings: {id: job-waiting, message: {$contains: "the volume's zone"}}, within: 5m, for: 5m}}
  - {only: first-consumer, expect: {jobs: {result: succeeded}, within: 6m}}
