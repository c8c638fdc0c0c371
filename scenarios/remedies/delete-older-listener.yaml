name: A listener that was left behind stops failing once it is deleted
tags: [remedies]
format: 2
variants: {other-group: {}, upgrade: {arc: 0.12.1}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - expect: {objects: {kind: AutoscalingListener}, save: {older: metadata.uid}}
  - {only: other-group, upgrade: {name: linux, values: {runnerGroup: build}}}
  - only: other-group
    expect: {findings: {id: restart-loop, causes: two-listeners, remedy: delete-older-listener}, within: 5m}
  - {only: upgrade, upgrade: {name: arc, version: 0.14.2}}
  - {only: upgrade, expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}}
  - {only: upgrade, applyCrds: {version: 0.14.2}}
  - {only: upgrade, upgrade: {name: linux, version: 0.14.2}}
  - only: upgrade
    expect: {findings: {id: restart-loop, causes: listener-orphaned, remedy: delete-older-listener}, within: 5m}

  - name: The remedy
    delete: {objects: {kind: AutoscalingListener, metadata: {uid: {$saved: older}}}}

  - name: The result
    expect: {objects: {kind: AutoscalingListener}, count: 1, within: 2m}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
