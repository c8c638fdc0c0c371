name: A scale set registers once it names a group that exists
tags: [remedies]
format: 2
github: {runnerGroups: [builders]}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {runnerGroup: testers}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: create-runner-group}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {runnerGroup: builders}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
