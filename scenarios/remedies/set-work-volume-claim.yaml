name: The container mode kubernetes works once it has a claim for its work volume
tags: [remedies]
format: 2
variants: {none: {}, no-access-modes: {}}
steps:
  - install: {chart: controller}
  - {only: none, install: {chart: scale-set, name: linux, values: {containerMode: {type: kubernetes}}}, error: {code: 422}}
  - only: none
    expect: {findings: {id: refused-scale-set, causes: work-volume-claim-missing, remedy: set-work-volume-claim}}
  - only: no-access-modes
    install:
      chart: scale-set
      name: linux
      values:
        containerMode: {type: kubernetes, kubernetesModeWorkVolumeClaim: {storageClassName: standard}}
  - jobs: {runsOn: linux}
  - only: no-access-modes
    expect:
      findings: {id: job-waiting, causes: work-volume-claim-missing, remedy: set-work-volume-claim}
      within: 15m

  - name: The remedy
    upgrade:
      name: linux
      values:
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
