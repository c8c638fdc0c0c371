name: On 0.9.0, a runner that was deleted is replaced when the next job comes
tags: [remedies]
format: 2
arc: 0.9.0
timings: {runnerConnect: 1m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - jobs: {runsOn: linux, count: 2, duration: 1h}
  - expect: {objects: {kind: EphemeralRunner, status: {phase: Running}}, count: 2, within: 1m}
  - delete: {objects: {kind: EphemeralRunner}, limit: 1}
  - expect:
      findings: {id: job-waiting, causes: [runners-missing, awaits-next-patch], remedy: wait-for-next-patch}
      within: 15m

  - name: The remedy
    jobs: {runsOn: linux}

  - name: The result
    expect: {findings: {}, count: 0, within: 10m}
