name: A panic is reported whether or not the program survives it
description: >
  The controller recovers from a panic and looks healthy, while the listener dies of one and is
  restarted. Either way the finding says what it panicked on.
tags: [findings]
format: 2
variants:
  controller: {set: {linux.resourceMeta.ephemeralRunner.labels: {team: build}}}
  listener:
    arc: 0.11.0
    set: {arc.metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - wait: 2m
  - only: controller
    expect: {findings: {id: panic, message: {$regex: 'reconciling EphemeralRunnerSet.*nil map.*resourceMeta'}}}
  - only: listener
    expect: {findings: {id: panic, message: {$regex: 'nil pointer.*listenerMetrics'}}}
  - {only: controller, expect: {findings: {id: restart-loop}, count: 0}}
  - {only: listener, expect: {findings: {id: restart-loop, message: {$contains: nil pointer}}}}
