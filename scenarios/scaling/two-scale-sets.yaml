name: Two scale sets each take their own jobs
description: >
  One controller serves both, with a listener for each. A backlog on one does not hold up the other,
  and a job that no scale set has the label for just waits.
tags: [scaling]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: small, values: {maxRunners: 1}}
  - install: {chart: scale-set, name: large, namespace: large-runners}
  - expect: {scaleSets: {session: true}, count: 2, within: 2m}
  - jobs: {runsOn: small, count: 4, duration: 2m}
  - jobs: {runsOn: large, count: 6, duration: 1m}
  - jobs: {runsOn: windows}
  - expect: {jobs: {runsOn: large, result: succeeded}, count: 6, all: {runner: {$regex: ^large-}}, within: 3m}
  - expect: {jobs: {runsOn: small, state: queued}}
  - expect: {jobs: {runsOn: small, result: succeeded}, count: 4, all: {runner: {$regex: ^small-}}, within: 12m}
  - expect: {jobs: {runsOn: windows}, all: {state: queued}}
