name: A replacement runner starts up to 50 s late
description: >
  When a job ends, the listener's patch arrives while its runner is still there, and finds nothing
  missing. On 0.14.2 the runner's deletion makes the runner set look again. From 0.15.0 the runner
  is first marked Succeeded, which makes the runner set count that patch as served, so the gap stays
  until the listener's poll times out. The report is known only from summaries, and its cause is
  inferred from the source.
links: [https://github.com/actions/actions-runner-controller/issues/4704]
tags: [library, "symptom:slow"]
format: 2
variants:
  before: {arc: 0.14.2}
  since: {arc: 0.15.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1, maxRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - {only: before, expect: {runners: {online: true}, within: 30s}}

  - name: The symptom
    only: since
    expect:
      runners: {online: true}
      within: 30s
      knownFailure: a patch under which a finished runner was deleted is not acted on again
  - name: The cause
    only: since
    expect: {logs: {message: {$contains: Skipping scale up until listener publishes a fresh desired state}}}
  - name: The next patch makes it
    expect: {runners: {online: true}, within: 40s}
