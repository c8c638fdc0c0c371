name: A scale set that GitHub has lost works once it is installed again
tags: [remedies]
format: 2
thresholds: {jobWaiting: 2m}
variants: {forgotten: {}, deleted-by-other-install: {}}
steps:
  - install: {chart: controller}
  - only: deleted-by-other-install
    install: {chart: scale-set, name: old, namespace: old, values: {runnerScaleSetName: linux}}
  - {only: deleted-by-other-install, expect: {scaleSets: {session: true}, within: 5m}}
  - install: {chart: scale-set, name: linux}
  - wait: 1m
  - {only: forgotten, fault: {forget: scaleSets}}
  - {only: deleted-by-other-install, uninstall: {name: old}}
  - wait: 1m
  - jobs: {runsOn: linux}
  - only: forgotten
    expect:
      findings:
        id: job-waiting
        causes: [listener-restarting, container-exited, program-error, fault-struck]
        remedy: reinstall-lost-scale-set
      within: 5m
  - only: deleted-by-other-install
    expect:
      findings: {id: job-waiting, causes: scale-set-deleted-by-other-install, remedy: reinstall-lost-scale-set}
      within: 5m

  - name: The remedy
    uninstall: {name: linux}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {runner-scale-set-id: null}}}}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - install: {chart: scale-set, name: linux}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 2m}
  - expect: {findings: {}, count: 0, within: 20m}
