name: A scale set waits for a runner group that does not exist
description: >
  Nothing is created until GitHub knows the group.
tags: [reconcilers]
format: 2
github: {runnerGroups: [Default]}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {runnerGroup: absent}}
  - expect: {logs: {message: {$contains: Failed to get runner group by name}}, within: 5m}
  - expect: {objects: {kind: EphemeralRunnerSet}, count: 0, for: 10m}
  - expect: {objects: {kind: AutoscalingRunnerSet, status: {phase: Pending}}}
  - expect: {calls: {operation: createScaleSet}, count: 0}
