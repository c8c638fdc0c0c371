name: A Runner whose pod has died gets a new one, but slowly
description: >
  The legacy controller replaces a pod at once only if its runner exited cleanly. An evicted pod is
  replaced when it is ten minutes old and GitHub has its runner offline. A pod on a lost node never
  finishes terminating, so it is then removed by force. Nothing but the ten-minute resync notices
  that either time has come.
format: 2
cluster:
  nodes:
    - {name: system, count: 1, labels: {pool: system}}
    - {name: runners, count: 2, labels: {pool: runners}}
variants: {evicted: {}, node-lost: {}}
steps:
  - install: {chart: legacy, version: 0.13.0, values: {nodeSelector: {pool: system}}}
  - name: Give the webhook time to start
    wait: 2m
  - apply:
      apiVersion: actions.summerwind.dev/v1alpha1
      kind: Runner
      metadata: {name: build, namespace: default}
      spec: {repository: acme/app, labels: [build], nodeSelector: {pool: runners}}
  - expect: {objects: {kind: Runner, status: {phase: Running}}, within: 5m}
  - {only: evicted, fault: {pods: {name: build}, do: evict}}
  - {only: node-lost, fault: {pods: {name: build}, do: loseNode}}
  - expect: {runners: {online: true}, count: 0, within: 5m, for: 4m}
  - jobs: {runsOn: build}
  - expect: {jobs: {result: succeeded}, within: 40m}
  - only: evicted
    expect: {logs: {message: {$contains: still appears offline}}}
  - only: node-lost
    expect: {objects: {kind: Event, message: "Forcefully deleted pod 'build'"}}
