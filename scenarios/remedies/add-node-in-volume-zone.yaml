name: A volume is made in the runner's zone once its class waits for the pod
tags: [remedies]
format: 2
cluster:
  nodes:
    - {name: system, labels: {topology.kubernetes.io/zone: a}}
    - {name: runners, min: 0, max: 1, labels: {topology.kubernetes.io/zone: b, pool: runners}}
steps:
  - install: {chart: controller}
  - apply:
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata: {name: immediate}
      provisioner: ebs.csi.aws.com
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {nodeSelector: {pool: runners}}}
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim:
            accessModes: [ReadWriteOnce]
            resources: {requests: {storage: 1Gi}}
            storageClassName: immediate
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: volume-out-of-reach, remedy: add-node-in-volume-zone}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {containerMode: {kubernetesModeWorkVolumeClaim: {storageClassName: standard}}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {findings: {}, count: 0, within: 20m}
