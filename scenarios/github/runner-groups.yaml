name: A scale set registers in its runner group, if that exists
description: >
  The controller looks the group up by name, whatever its case. For a group that GitHub does not
  have, it logs an error and registers nothing.
tags: [github]
format: 2
github: {runnerGroups: [Builders]}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {runnerGroup: builders}}
  - install: {chart: scale-set, name: plain}
  - install: {chart: scale-set, name: lost, values: {runnerGroup: testers}}
  - expect: {scaleSets: {name: linux, group: Builders, session: true}, within: 5m}
  - expect: {scaleSets: {name: plain, group: Default, session: true}, within: 5m}
  - expect: {logs: {message: {$contains: 'no runner group found with name "testers"'}}, within: 5m}
  - expect: {scaleSets: {name: lost}, count: 0, for: 10m}
