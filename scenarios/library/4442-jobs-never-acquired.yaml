name: On Enterprise Server, 0.14.0 leaves every job queued
description: >
  Enterprise Server offers a job and waits for the listener to acquire it. The listener of 0.14.0 no
  longer does, so the job stays queued, even beside an idle runner, and nothing logs an error.
links:
  - https://github.com/actions/actions-runner-controller/issues/4442
  - https://github.com/actions/actions-runner-controller/issues/4443
tags: [library, "symptom:no-runner"]
format: 2
github: {flow: acquire}
variants:
  before: {arc: 0.14.0}
  after: {arc: 0.14.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: before
    expect: {jobs: {state: queued}, for: 11m}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: job-not-acquired}}
  - {name: The fix, only: after, expect: {jobs: {result: succeeded}, within: 5m}}
