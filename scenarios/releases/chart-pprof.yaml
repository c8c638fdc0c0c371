name: pprof.addr opens a profiling port
description: >
  Older charts ignore the value.
tags: ["trait:chartPprof"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - install:
      chart: controller
      values:
        pprof: {addr: ":6060"}
  - only: before
    expect:
      objects: {kind: Pod, namespace: arc-systems}
      all: {spec: {containers: [{ports: {$exists: false}}]}}
      within: 1m
  - only: after
    expect:
      objects: {kind: Pod, namespace: arc-systems}
      all: {spec: {containers: [{args: ["--pprof-addr=:6060"], ports: [{name: pprof, containerPort: 6060}]}]}}
      within: 1m
