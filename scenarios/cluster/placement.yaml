name: Runners wait for a node that has their GPU, or that their rules allow
tags: [cluster]
format: 2
thresholds: {jobWaiting: 1m}
cluster: {nodes: [{name: a, count: 2, labels: {zone: a}}, {name: b, labels: {zone: b}, resources: {nvidia.com/gpu: 1}}]}
variants:
  gpu: {set: {"linux.template.spec.containers[0].resources": {limits: {nvidia.com/gpu: 1}}}}
  anti-affinity:
    set:
      linux.template.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: kubernetes.io/hostname, labelSelector: &runners {matchLabels: {pool: linux}}}
  spread:
    set:
      linux.template.spec.topologySpreadConstraints:
        - {topologyKey: zone, maxSkew: 1, minDomains: 3, whenUnsatisfiable: DoNotSchedule, labelSelector: *runners}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {template: {metadata: {labels: {pool: linux}}, spec: {containers: [{name: runner, image: "example.com/runner:1"}]}}}
  - jobs: {runsOn: linux, count: 4, duration: 5m}
  - wait: 3m
  - {only: gpu, expect: {jobs: {state: running}, count: 1}}
  - {only: gpu, expect: {findings: {id: job-waiting, message: {$contains: Insufficient nvidia.com/gpu}}}}
  - {only: anti-affinity, expect: {jobs: {state: running}, count: 3}}
  - {only: spread, expect: {jobs: {state: running}, count: 2}}
  - {only: [anti-affinity, spread], expect: {findings: {id: job-waiting, message: {$contains: "relax the pod's affinity"}}}}
  - expect: {jobs: {result: succeeded}, count: 4, within: 30m}
