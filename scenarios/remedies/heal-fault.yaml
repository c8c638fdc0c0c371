name: What a fault holds up goes on once that is healed
tags: [remedies]
format: 2
variants: {polls: {}, removal: {}, deletion: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - {only: polls, jobs: {runsOn: linux, duration: 2h}}
  - {only: polls, expect: {jobs: {state: running}, within: 5m}}
  - {only: polls, fault: {calls: {operation: {$in: [poll, openSession]}}, hang: true}}
  - {only: polls, wait: 1m}
  - {only: polls, jobs: {runsOn: linux, duration: 2h}}
  - {only: polls, jobs: {runsOn: linux}}
  - only: polls
    expect: {findings: {id: job-waiting, causes: github-call-unanswered, remedy: heal-fault}, within: 15m}
  - {only: removal, fault: {calls: {operation: removeRunner}, code: 503}}
  - {only: deletion, fault: {requests: {verb: delete, resource: ephemeralrunnersets}, code: 500}}
  - {only: [removal, deletion], uninstall: {name: linux}}
  - only: removal
    expect: {findings: {id: stuck-finalizer, causes: github-call-refused, remedy: heal-fault}, within: 15m}
  - only: deletion
    expect: {findings: {id: stuck-finalizer, causes: dependent-not-deleted, remedy: heal-fault}, within: 15m}

  - name: The remedy
    heal: all

  - name: The result
    expect: {findings: {}, count: 0, within: 30m}
  - {only: polls, expect: {jobs: {id: 3, result: succeeded}, within: 5m}}
