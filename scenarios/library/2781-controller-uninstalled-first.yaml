name: A scale set cannot be uninstalled once its controller has gone
description: >
  The scale-set chart's objects carry finalizers that only the controller takes off. Uninstall the
  controller first, and they stay Terminating for ever, while GitHub keeps the scale set. In the other
  order nothing is left. Installing the controller again lets the deletion finish.
links: [https://github.com/actions/actions-runner-controller/issues/2781]
tags: [library, "symptom:left-behind"]
format: 2
variants: {controller-first: {}, scale-set-first: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}

  - {only: controller-first, uninstall: {name: arc}}
  - wait: 1m
  - uninstall: {name: linux}
  - name: The symptom
    only: controller-first
    expect:
      objects: {kind: AutoscalingRunnerSet}
      count: 0
      within: 30m
      knownFailure: no release lets a scale set go without its controller
  - name: The cause
    only: controller-first
    expect:
      findings:
        id: stuck-finalizer
        object: AutoscalingRunnerSet arc-runners/linux
        causes: no-controller
        message: {$contains: no ARC controller is running}
  - {name: The remedy, only: controller-first, install: {chart: controller}}

  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m}
  - uninstall: {name: arc}
  - name: Nothing is left
    expect: {objects: {kind: Pod}, count: 0, within: 5m}
  - expect: {objects: {kind: Role, namespace: arc-runners}, count: 0}
  - expect: {objects: {kind: Secret, namespace: arc-runners}, count: 0}
  - expect: {scaleSets: {}, count: 0}
  - expect: {findings: {}, count: 0, for: 15m}
