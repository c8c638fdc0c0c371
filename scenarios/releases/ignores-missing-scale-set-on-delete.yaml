name: A scale set that GitHub no longer has can be uninstalled
description: >
  GitHub answers the deletion with 404. That used to count as a failure, so the finalizer stayed for
  ever.
tags: ["trait:ignoresMissingScaleSetOnDelete"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {forget: scaleSets}
  - uninstall: {name: linux}
  - {only: before, expect: {objects: {kind: AutoscalingRunnerSet}, for: 15m}}
  - {only: before, expect: {findings: {id: stuck-finalizer, remedy: reinstall-lost-scale-set}}}
  - {only: after, expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 1m}}
