name: A scale set from another patch release's chart is kept
description: >
  The controller deletes a scale set whose version label does not fit its own build. From 0.12.0
  only the major and minor numbers have to agree.
tags: ["trait:allowsPatchSkew"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.12.1}
steps:
  - install: {chart: controller}
  - {only: before, install: {chart: scale-set, name: linux, version: 0.10.0}}
  - {only: after, install: {chart: scale-set, name: linux, version: 0.12.0}}
  - {only: before, expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m}}
  - only: before
    expect: {logs: {message: {$contains: "doesn't match the build version"}}, within: 1s}
  - {only: after, expect: {scaleSets: {name: linux, session: true}, within: 5m}}
