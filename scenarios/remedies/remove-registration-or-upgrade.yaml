name: A runner that 0.15.0 left at GitHub goes when it is removed there
description: >
  `forget` stands for removing it in GitHub's settings. releases/unregisters-runner-without-job shows
  the later release.
tags: [remedies]
format: 2
arc: 0.15.0
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: crash, exitCode: 0}
  - expect:
      findings: {id: leaked-registration, causes: runner-assumed-removed, remedy: remove-registration-or-upgrade}
      within: 15m

  - name: The remedy
    fault: {forget: runners}

  - name: The result
    expect: {findings: {}, count: 0, within: 1m}
