name: The runner gauges follow each runner's phase
description: >
  From 0.15.0 an idle runner is Pending, and is counted so. A gauge has no series until a runner has
  been in it, so an alert on failed runners finds none.
tags: ["trait:gaugesFollowRunnerPhase"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install:
      chart: controller
      values: {metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - jobs: {runsOn: linux, duration: 2m}
  - expect: {jobs: {state: running}, within: 5m}
  - wait: 1m
  - {only: before, expect: {metrics: {name: gha_controller_running_ephemeral_runners, value: 2}}}
  - {only: before, expect: {metrics: {name: gha_controller_failed_ephemeral_runners, value: 0}}}
  - {only: after, expect: {metrics: {name: gha_controller_running_ephemeral_runners, value: 1}}}
  - {only: after, expect: {metrics: {name: gha_controller_pending_ephemeral_runners, value: 1}}}
  - {only: after, expect: {metrics: {name: gha_controller_failed_ephemeral_runners}, count: 0}}
  - {only: after, expect: {metrics: {name: gha_controller_succeeded_ephemeral_runners, value: 0}, within: 2m}}
