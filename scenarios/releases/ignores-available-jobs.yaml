name: 0.14.0 never acquires a job
description: >
  On a server that offers jobs and waits for them to be acquired, as some Enterprise Servers do,
  jobs starve under 0.14.0 with no error anywhere. 0.14.1 acquires them again.
links: [https://github.com/actions/actions-runner-controller/issues/4442]
tags: ["trait:ignoresAvailableJobs"]
format: 2
variants:
  before: {arc: 0.14.0}
  after: {arc: 0.14.1}
github: {flow: acquire}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - jobs: {runsOn: linux}
  - only: before
    expect: {jobs: {state: queued}, for: 30m}
  - only: after
    expect: {jobs: {result: succeeded}, within: 10m}
