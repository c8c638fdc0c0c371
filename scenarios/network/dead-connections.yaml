name: A connection that dies without a word stalls its program until that gives up on it
description: >
  The listener's poll waits for its own limit of five minutes, and no job is taken meanwhile. The
  controller's client pings the API server, and opens its watches again within a minute.
links: [https://github.com/actions/actions-runner-controller/issues/3682]
tags: [network, "symptom:no-runner"]
format: 2
thresholds: {jobWaiting: 2m}
variants: {github: {}, kubernetes: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 2m}
  - wait: 10s
  - {only: github, fault: {deadConnections: github}}
  - {only: kubernetes, fault: {deadConnections: kubernetes}}
  - jobs: {runsOn: linux}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, for: 40s}
  - {only: github, expect: {objects: {kind: EphemeralRunner}, count: 0, for: 3m30s}}
  - {name: The symptom and its cause, only: github, expect: {findings: {id: job-waiting, causes: listener-gets-no-answer}}}
  - expect: {jobs: {result: succeeded}, within: 4m}
