name: Runners are created no faster than the request rate allows
description: >
  The controller has a token bucket for each kind: 20 requests a second with a burst of 30,
  unless its flags say otherwise.
tags: [reconcilers]
format: 2
variants: {default: {}, slow: {}}
steps:
  - {only: default, install: {chart: controller}}
  - only: slow
    install:
      chart: controller
      values: {flags: {k8sClientRateLimiterQPS: 1, k8sClientRateLimiterBurst: 1}}
  - install: {chart: scale-set, name: linux, values: {minRunners: 20}}
  - expect: {objects: &runners {kind: EphemeralRunner}, within: 5m}
  - {only: default, expect: {objects: *runners, count: 20, within: 1s}}
  - {only: slow, expect: {objects: *runners, count: {$lt: 20}, for: 18s}}
  - expect: {runners: {online: true}, count: 20, within: 10m}
