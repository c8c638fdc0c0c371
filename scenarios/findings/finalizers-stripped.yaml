name: Taking ARC's finalizers off by hand leaves registrations behind
description: >
  With no controller, a scale set is forced out by emptying its finalizers. Nothing then tells GitHub,
  which keeps the scale set and its runners, and nothing releases the chart's other objects.
tags: [findings]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 2}}
  - expect: {runners: {online: true}, count: 2, within: 5m}
  - uninstall: {name: arc}
  - wait: 1m
  - uninstall: {name: linux}
  - patch: {objects: {kind: EphemeralRunner}, merge: &strip {metadata: {finalizers: null}}}
  - patch: {objects: {kind: EphemeralRunnerSet}, merge: *strip}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: *strip}
  - expect: {findings: {id: leaked-registration, object: GitHub scale set linux}, within: 2m}
  - expect: {findings: {id: leaked-registration, object: {$regex: ^GitHub runner}, count: 2}, within: 1m}
  - expect: {findings: {id: stuck-finalizer, message: {$contains: has gone without it}}, within: 10m}
