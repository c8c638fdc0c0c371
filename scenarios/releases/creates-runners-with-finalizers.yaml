name: Runners are born with their finalizers
description: >
  Older controllers add a runner's two finalizers in two patches, each a pass of its own.
tags: ["trait:createsRunnersWithFinalizers"]
format: 2
variants:
  before: {arc: 0.13.0}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - only: before
    expect:
      requests: &patches {verb: patch, resource: ephemeralrunners, subresource: {$not: status}}
      count: {$gte: 2}
  - {only: after, expect: {requests: *patches, count: 0}}
