name: A second runner fits on the one node once anti-affinity is gone
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          metadata: {labels: {team: build}}
          spec:
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - topologyKey: kubernetes.io/hostname
                    labelSelector: {matchLabels: {actions.github.com/scale-set-name: linux}}
  - jobs: {runsOn: linux, duration: 2h}
  - expect: {jobs: {state: running}, within: 5m}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: warning-event, remedy: relax-pod-rules}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {template: {spec: {affinity: null}}}}
  - wait: 2h

  - name: The result
    expect: {jobs: {id: 2, result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
