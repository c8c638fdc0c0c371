name: A disk is provisioned once its claim asks for ReadWriteOnce
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [claim-pending, warning-event], remedy: use-supported-access-mode}
      within: 15m

  - name: The remedy
    upgrade: {name: linux, values: {containerMode: {kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce]}}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
