name: A listener that ends just after it acknowledges an offer loses the job
description: >
  Where GitHub offers a job and waits for it to be acquired, it offers it once. From 0.14.0 the listener
  acknowledges the offer first, and from 0.15.1 last.
format: 2
github: {flow: acquire}
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {calls: {operation: acknowledge}, killCaller: true, times: 1}
  - jobs: {runsOn: linux}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: offer-lost}, within: 15m}
  - {name: The remedy, only: before, cancel: {jobs: {id: 1}}}
  - {only: before, jobs: {runsOn: linux}}
  - expect: {jobs: {result: succeeded}, within: 15m}
