name: runAsNonRoot admits GitHub's runner image once runAsUser is set
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {securityContext: {runAsNonRoot: true}}}}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: container-waiting, remedy: set-run-as-user}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {template: {spec: {securityContext: {runAsUser: 1001}}}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
