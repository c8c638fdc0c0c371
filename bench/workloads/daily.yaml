name: A working day on nodes that scale
description: >
  The day begins at midnight, and has a peak on each side of lunch. A node holds four runners, and a
  job that needs a new node waits for it. Try --sweep linux.minRunners=0,4,8 --cost nodes --slo p95=30s.
format: 2
cluster:
  nodes:
    - {name: system, count: 1, cpu: "2"}
    - name: runners
      min: 0
      max: 20
      cpu: "8"
      labels: {pool: runners}
      taints: ["pool=runners:NoSchedule"]
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        maxRunners: 80
        template:
          spec:
            nodeSelector: {pool: runners}
            tolerations: [{key: pool, value: runners, effect: NoSchedule}]
            containers:
              - name: runner
                image: ghcr.io/actions/actions-runner:latest
                command: [/home/runner/run.sh]
                resources: {requests: {cpu: "2"}}
  - wait: 5m
  - jobs:
      runsOn: linux
      daily: {2h: 2/h, 7h: 5/h, 10h30m: 90/h, 12h30m: 40/h, 15h: 100/h, 19h: 15/h}
      duration: {median: 4m, p95: 15m}
