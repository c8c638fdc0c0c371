name: What is left at GitHub after finalizers were taken off by hand goes when it is removed there
description: >
  `forget` stands for removing them in GitHub's settings.
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - uninstall: {name: arc}
  - wait: 1m
  - uninstall: {name: linux}
  - patch: {objects: {kind: EphemeralRunner}, merge: &strip {metadata: {finalizers: null}}}
  - patch: {objects: {kind: EphemeralRunnerSet}, merge: *strip}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: *strip}
  - expect:
      findings: {id: leaked-registration, causes: scale-set-not-deregistered, remedy: remove-registration}
      within: 15m
  - expect:
      findings: {id: leaked-registration, causes: runner-not-deregistered, remedy: remove-registration}
      within: 15m

  - name: The remedy
    fault: {forget: runners}
  - fault: {forget: scaleSets}

  - name: The result
    expect: {findings: {id: leaked-registration}, count: 0, within: 1m}
