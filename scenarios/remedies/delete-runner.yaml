name: A runner that holds a place and cannot work is replaced once it is deleted
tags: [remedies]
format: 2
variants:
  spent: {}
  dropped: {}
  hung: {}
  hung-in-job: {github: {lostRunnerTimeout: 30m}}
  did-not-exit: {}
  registration-gone: {arc: 0.10.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1, maxRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - {only: [spent, hung-in-job, did-not-exit], jobs: {runsOn: linux, duration: 2h}}
  - {only: [spent, hung-in-job, did-not-exit], expect: {jobs: {state: running}, within: 5m}}
  - {only: spent, wait: 10s}
  - {only: spent, fault: {pods: {namespace: arc-runners}, do: vanish}}
  - only: spent
    expect:
      findings:
        id: dead-slot
        causes: [runner-not-registered, jit-config-spent, earlier-container-exited, fault-struck]
        remedy: delete-runner
      within: 25m
  - {only: dropped, fault: {forget: runners}}
  - only: dropped
    expect:
      findings: {id: dead-slot, causes: [registration-dropped, fault-struck], remedy: delete-runner}
      within: 15m
  - {only: [hung, hung-in-job, did-not-exit], fault: {pods: {namespace: arc-runners}, do: hang}}
  - only: hung
    expect: {findings: {id: dead-slot, causes: [runner-hung, fault-struck], remedy: delete-runner}, within: 15m}
  - only: hung-in-job
    expect:
      findings: {id: dead-slot, causes: [runner-hung-in-job, fault-struck], remedy: delete-runner}
      within: 15m
  - only: did-not-exit
    expect:
      findings: {id: dead-slot, causes: [runner-did-not-exit, fault-struck], remedy: delete-runner}
      within: 25m
  - {only: registration-gone, fault: {deregistrationLag: 5m}}
  - {only: registration-gone, jobs: {runsOn: linux}}
  - only: registration-gone
    expect: {findings: {id: dead-slot, causes: [runner-failed, program-error], remedy: delete-runner}, within: 15m}
  - {only: registration-gone, expect: {findings: {id: restart-loop}, count: 0, within: 5m}}

  - name: The remedy
    delete: {objects: {kind: EphemeralRunner}}

  - name: The result
    expect: {runners: {online: true, busy: false}, within: 25m}
  - expect: {findings: {}, count: 0, within: 20m}
