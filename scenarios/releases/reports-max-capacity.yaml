name: GitHub assigns no more jobs than maxRunners
description: >
  0.9.0 does not tell GitHub its limit, so it is given jobs that another scale set could have run.
tags: ["trait:reportsMaxCapacity"]
format: 2
variants:
  before: {arc: 0.9.0}
  after: {arc: 0.9.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 1}}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - jobs: {runsOn: linux, count: 3}
  - wait: 10s
  - {only: before, expect: {jobs: {state: assigned}, count: 3}}
  - {only: after, expect: {jobs: {state: assigned}, count: 1}}
